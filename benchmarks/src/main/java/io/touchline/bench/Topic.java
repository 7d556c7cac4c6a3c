package io.touchline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A new topic and its producer. A message that is lost shows in the results. */
final class Topic implements AutoCloseable {
  /** Shared evenly by one, two or four readers. */
  private static final int PARTITIONS = 4;

  private final String kafka;
  private final String name = "bench-" + UUID.randomUUID();
  private final KafkaProducer<byte[], byte[]> producer;
  private long latestMillis;

  Topic(String kafka) throws InterruptedException, ExecutionException {
    this.kafka = kafka;
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka))) {
      admin.createTopics(List.of(new NewTopic(name, PARTITIONS, (short) 1))).all().get();
      // Until a partition answers, it may turn a first batch away and take the second, and the
      // first is then lost as out of order.
      for (int partition = 0; partition < PARTITIONS; partition++) {
        TopicPartition one = new TopicPartition(name, partition);
        admin.listOffsets(Map.of(one, OffsetSpec.latest())).all().get();
      }
    }
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", kafka, "linger.ms", 5, "batch.size", 128 << 10),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    producer.partitionsFor(name);
  }

  String address() {
    return kafka + "/" + name;
  }

  /** Timestamps are kept from falling. */
  void send(String key, long millis, String body) {
    latestMillis = Math.max(latestMillis, millis);
    var unused =
        producer.send(
            new ProducerRecord<>(
                name, null, latestMillis, key.getBytes(UTF_8), body.getBytes(UTF_8)));
  }

  @Override
  public void close() {
    producer.close();
  }
}
