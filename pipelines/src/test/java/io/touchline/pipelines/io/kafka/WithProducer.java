package io.touchline.pipelines.io.kafka;

import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.pipelines.io.brokers.Brokers.texts;
import static io.touchline.pipelines.io.brokers.Brokers.topic;

import io.touchline.intake.RawRecord;
import io.touchline.pipelines.io.brokers.Brokers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.testing.SourceTestUtils;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** For tests that write records to topics of their own, and read them back. */
abstract class WithProducer {
  static final long NOON = Instant.parse("2025-03-15T12:00:00Z").toEpochMilli();
  static KafkaProducer<String, String> sender;

  @BeforeAll
  static void open() {
    sender = Brokers.producer(Map.of());
  }

  @AfterAll
  static void close() {
    sender.close();
  }

  static void send(String topic, int partition, long afterNoon, String body) throws Exception {
    sender.send(new ProducerRecord<>(topic, partition, NOON + afterNoon, "key", body)).get();
  }

  static List<String> history(String nameAndRange) throws Exception {
    return texts(records(nameAndRange));
  }

  static List<RawRecord> records(String nameAndRange) throws Exception {
    PipelineOptions options = Brokers.options();
    List<RawRecord> records = new ArrayList<>();
    for (KafkaHistory split : KafkaHistory.of(topic(CALLS, nameAndRange)).split(1, options)) {
      records.addAll(SourceTestUtils.readFromSource(split, options));
    }
    return records;
  }
}
