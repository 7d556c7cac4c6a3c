package io.touchline.pipelines.io.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.apache.kafka.clients.producer.ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION;

import io.touchline.pipelines.io.brokers.Destination;
import io.touchline.stores.access.Outage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Sends messages in order, at least once. A broker that is down is waited for; a message that it
 * refuses fails the next {@link #send} or {@link #flush}. For one thread.
 */
public final class KafkaSender implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 5000;

  private final KafkaCluster cluster;
  private final KafkaProducer<byte[], byte[]> producer;
  private final Outage outage;
  private final Semaphore answers = new Semaphore(0);
  private int unanswered;
  private @Nullable TimeoutException notTaken;
  private volatile @Nullable IOException refusal;

  public KafkaSender(KafkaCluster cluster) {
    this.cluster = cluster;
    this.outage = Outage.of(cluster.address());
    this.producer =
        cluster.client(
            // A new topic may turn the first batch away and take the second. Kafka would then
            // refuse the first for ever, as out of order, so only one is on its way at a time.
            Map.of(
                "linger.ms", 5, "batch.size", 128 << 10, MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1),
            Map.ofEntries(
                entry("acks", "all"),
                entry("enable.idempotence", true),
                entry("delivery.timeout.ms", Integer.MAX_VALUE),
                entry("max.block.ms", TIMEOUT_MILLIS)),
            settings ->
                new KafkaProducer<>(
                    settings, new ByteArraySerializer(), new ByteArraySerializer()));
  }

  public void send(String topic, byte @Nullable [] key, byte[] value, @Nullable String messageId)
      throws IOException {
    Thread caller = Thread.currentThread();
    do {
      throwAnyRefusal();
      ProducerRecord<byte[], byte[]> message = new ProducerRecord<>(topic, key, value);
      if (messageId != null) {
        message.headers().add(KafkaCluster.MESSAGE_ID, messageId.getBytes(UTF_8));
      }
      notTaken = null;
      unanswered++;
      try {
        var unused = producer.send(message, (written, error) -> answered(topic, error, caller));
      } catch (InterruptException e) {
        throw stopped();
      }
    } while (mustSendAgain());
    if (unanswered > 1 << 24) {
      flush(); // Keeps the count from overflowing in a long replay.
    }
  }

  /** Returns once the broker has everything sent so far. */
  public void flush() throws IOException {
    try {
      while (unanswered > 0) {
        if (answers.tryAcquire(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
          unanswered -= 1 + answers.drainPermits();
        } else {
          outage.failed(new TimeoutException("no answer to what was sent"));
        }
        throwAnyRefusal();
      }
    } catch (InterruptedException e) {
      throw stopped();
    }
    throwAnyRefusal();
  }

  /** This sender, for one topic. */
  public Destination to(String topic) {
    return new Destination() {
      @Override
      public void send(String messageId, byte @Nullable [] key, byte[] body) throws IOException {
        KafkaSender.this.send(topic, key, body, messageId);
      }

      @Override
      public void flush() throws IOException {
        KafkaSender.this.flush();
      }

      @Override
      public void close() {
        KafkaSender.this.close();
      }
    };
  }

  /** Drops what has not been flushed. */
  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private void answered(String topic, @Nullable Exception error, Thread caller) {
    if (error == null) {
      outage.over();
    } else if (error instanceof TimeoutException timeout && Thread.currentThread().equals(caller)) {
      // An answer on the caller's own thread means that the producer never took the message.
      notTaken = timeout;
    } else if (refusal == null) {
      refusal =
          new IOException(
              "%s refused a message for topic %s: %s"
                  .formatted(cluster.address().server(), topic, Outage.reason(error)));
    }
    answers.release();
  }

  private InterruptedIOException stopped() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("stopped while sending to " + cluster.address().server());
  }

  private boolean mustSendAgain() {
    if (notTaken == null) {
      return false;
    }
    outage.failed(notTaken);
    return true;
  }

  private void throwAnyRefusal() throws IOException {
    IOException refused = refusal;
    if (refused != null) {
      outage.refused();
      throw refused;
    }
  }
}
