package io.touchline.pipelines.io.kafka;

import io.touchline.intake.RawRecord;
import io.touchline.pipelines.io.brokers.LiveReader;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.io.UnboundedSource.UnboundedReader;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.kafka.common.KafkaException;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a split while its topic gains partitions. KafkaIO's reader keeps to those that it began
 * with, so when there are more, a new one goes on from its mark.
 */
final class GrowingReader extends LiveReader {
  private static final Logger LOG = LoggerFactory.getLogger(GrowingReader.class);
  private static final long ASK_EVERY_SECONDS = 5;

  /** Makes a reader of the split's share of so many partitions. */
  interface Opener {
    UnboundedReader<RawRecord> open(int partitions, @Nullable KafkaCheckpointMark mark)
        throws IOException;
  }

  private final KafkaTopic topic;
  private final Opener opener;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(GrowingReader::daemon);

  /** It is assigned no partition, and so keeps no answer of the broker's. */
  private final PartitionConsumer asker;

  private UnboundedReader<RawRecord> reader;
  private int opened;
  private volatile int partitions;

  GrowingReader(
      KafkaSource split,
      KafkaTopic topic,
      int partitions,
      @Nullable KafkaCheckpointMark mark,
      Opener opener)
      throws IOException {
    super(split);
    this.topic = topic;
    this.opener = opener;
    this.partitions = partitions;
    opened = partitions;
    reader = opener.open(partitions, mark);
    asker = PartitionConsumer.of(topic);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "touchline-partitions");
    thread.setDaemon(true);
    return thread;
  }

  static int partitionsOf(KafkaTopic topic) {
    try (PartitionConsumer consumer = PartitionConsumer.of(topic)) {
      return consumer.partitionsFor(topic.name()).size();
    }
  }

  @Override
  public boolean start() throws IOException {
    var unused =
        timer.scheduleWithFixedDelay(
            this::ask, ASK_EVERY_SECONDS, ASK_EVERY_SECONDS, TimeUnit.SECONDS);
    return take(reader.start());
  }

  private void ask() {
    try {
      partitions = asker.partitionsFor(topic.name()).size();
    } catch (KafkaException e) {
      LOG.debug("the readers report a broker that is down", e);
    }
  }

  @Override
  public boolean advance() throws IOException {
    int now = partitions;
    if (now <= opened) {
      return take(reader.advance());
    }
    KafkaCheckpointMark mark = getCheckpointMark();
    reader.close();
    reader = opener.open(now, mark);
    opened = now;
    return take(reader.start());
  }

  private boolean take(boolean found) {
    if (found) {
      current = reader.getCurrent();
    }
    return found;
  }

  @Override
  public Instant getWatermark() {
    return reader.getWatermark();
  }

  @Override
  public long getSplitBacklogBytes() {
    return reader.getSplitBacklogBytes();
  }

  @Override
  public KafkaCheckpointMark getCheckpointMark() {
    return (KafkaCheckpointMark) reader.getCheckpointMark();
  }

  @Override
  public void close() throws IOException {
    if (!timer.isShutdown()) {
      asker.wakeup();
      timer.execute(asker::close);
      timer.shutdown();
    }
    reader.close();
  }
}
