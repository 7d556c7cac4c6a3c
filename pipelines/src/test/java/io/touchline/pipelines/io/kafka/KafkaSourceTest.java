package io.touchline.pipelines.io.kafka;

import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.intake.StreamName.FRAMES;
import static io.touchline.pipelines.io.brokers.Brokers.kafka;
import static io.touchline.pipelines.io.brokers.Brokers.newTopic;
import static io.touchline.pipelines.io.brokers.Brokers.texts;
import static io.touchline.pipelines.io.brokers.Brokers.topic;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.touchline.intake.Gap;
import io.touchline.intake.RawRecord;
import io.touchline.pipelines.io.brokers.Brokers;
import io.touchline.pipelines.io.brokers.Reading;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark.PartitionMark;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaSourceTest extends WithProducer {
  @Test
  void aBacklogKeepsItsTimesAndEmptyPartitionsDoNotHoldTheWatermark() throws Exception {
    String name = newTopic(3);
    ProducerRecord<String, String> withId = new ProducerRecord<>(name, 1, NOON, null, "a");
    withId.headers().add("message-id", "id-1".getBytes(UTF_8));
    sender.send(withId).get();
    send(name, 1, 9, "b");
    send(name, 1, 5, null);

    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name)))) {
      List<RawRecord> records = reading.catchUp();

      assertThat(texts(records)).containsExactly("a", "b", "");
      assertThat(records).map(RawRecord::arrivalMillis).containsExactly(NOON, NOON + 9, NOON + 9);
      assertThat(records).map(RawRecord::messageId).containsExactly("id-1", null, null);
      assertThat(records.get(1).origin()).isEqualTo("kafka://" + kafka() + "/" + name + "/1@1");

      long passed = reading.watermarkMillis();
      send(name, 2, 0, "delayed");
      assertThat(reading.take(1).get(0).arrivalMillis()).isGreaterThanOrEqualTo(passed);
    }
  }

  @Test
  void inABacklogOfFramesAPartitionThatIsFarAheadWaitsForTheOthers() throws Exception {
    String name = newTopic(2);
    String tenthOfAFetch = "x".repeat(100_000);
    for (int i = 0; i < 40; i++) {
      send(name, 0, i, "dense" + tenthOfAFetch);
      send(name, 1, i * 50_000L, "sparse" + tenthOfAFetch);
    }

    try (var reading = Reading.of(KafkaSource.of(topic(FRAMES, name)))) {
      List<Boolean> dense =
          texts(reading.catchUp()).stream().map(text -> text.startsWith("dense")).toList();

      assertThat(dense).hasSize(80);
      assertThat(dense.lastIndexOf(true)).isLessThan(65);
    }
  }

  @Test
  void abortedRecordsAreSkippedAndTransactionsDoNotHoldTheWatermark() throws Exception {
    String name = newTopic(1);
    try (var producer = Brokers.producer(Map.of("transactional.id", name))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(name, 0, NOON, null, "kept")).get();
      producer.commitTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(name, 0, NOON, null, "aborted")).get();
      producer.abortTransaction();
    }

    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name)))) {
      assertThat(texts(reading.catchUp())).containsExactly("kept");
    }
    assertThat(history(name + "?until=2099-01-01")).containsExactly("kept");
  }

  @Test
  void aRestoredReaderGoesOnAfterItsMarkOrFromTheOldestRecordLeft() throws Exception {
    String name = newTopic(1);
    for (int i = 0; i < 4; i++) {
      send(name, 0, 100L * i, i + " a");
      send(name, 0, 100L * i + 1, i + " b\n");
    }
    try (var first = Reading.of(KafkaSource.of(topic(FRAMES, name)))) {
      assertThat(texts(first.take(1))).containsExactly("0 a\n0 b\n");
      KafkaCheckpointMark mark = first.mark();
      first.take(1);

      try (var second = first.restoredFrom(mark)) {
        assertThat(texts(second.catchUp()))
            .containsExactly("1 a\n1 b\n", "2 a\n2 b\n", "3 a\n3 b\n");
      }
      Brokers.deleteBefore(name, 6);
      try (var third = first.restoredFrom(mark)) {
        assertThat(third.take(1).get(0).gap()).isEqualTo(new Gap(4, NOON, NOON + 300));
        try (var fourth = first.restoredFrom(third.mark())) {
          assertThat(texts(fourth.catchUp())).containsExactly("3 a\n3 b\n");
        }
      }
    }
  }

  @Test
  void aRestoredReaderTakesUpPartitionsAddedSinceItsMark() throws Exception {
    String name = newTopic(1);
    send(name, 0, 0, "before");
    try (var first = Reading.of(KafkaSource.of(topic(CALLS, name)));
        Admin admin = Brokers.admin()) {
      first.take(1);
      KafkaCheckpointMark mark = first.mark();
      admin.createPartitions(Map.of(name, NewPartitions.increaseTo(2))).all().get();
      try (var producer = Brokers.producer(Map.of())) {
        producer.send(new ProducerRecord<>(name, 1, NOON, null, "added")).get();
      }

      try (var second = first.restoredFrom(mark)) {
        assertThat(texts(second.catchUp())).containsExactly("added");
      }
    }
  }

  /** A later Beam could call another overload, and pass by the heartbeats with no error. */
  @Test
  @SuppressWarnings("unchecked")
  void kafkaIoGivesItsSourceAndCallsEveryMethodThatOurConsumerOverrides() throws Exception {
    String name = newTopic(1);
    KafkaTopic topic = topic(CALLS, name + "?from=2025-03-15");
    Set<String> called = ConcurrentHashMap.newKeySet();
    var read =
        KafkaSource.read(topic, List.of(new TopicPartition(name, 0)), Map.of())
            .withConsumerFactoryFn(
                settings -> {
                  PartitionConsumer real = PartitionConsumer.of(topic);
                  return (Consumer<byte[], byte[]>)
                      Proxy.newProxyInstance(
                          Consumer.class.getClassLoader(),
                          new Class<?>[] {Consumer.class},
                          (proxy, method, arguments) -> {
                            called.add(signature(method));
                            try {
                              return method.invoke(real, arguments);
                            } catch (InvocationTargetException e) {
                              throw e.getCause();
                            }
                          });
                });

    try (var reader = KafkaSource.sourceOf(read).createReader(Brokers.options(), null)) {
      if (!reader.start()) {
        await().pollInSameThread().atMost(Brokers.PATIENCE).until(reader::advance);
      }
      assertThat(MadeUpRecords.isHeartbeat(reader.getCurrent())).isTrue();
    }
    assertThat(PartitionConsumer.class.getDeclaredMethods())
        .filteredOn(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
        .extracting(KafkaSourceTest::signature)
        .isNotEmpty()
        .isSubsetOf(called);
  }

  private static String signature(Method method) {
    return method.getName() + List.of(method.getParameterTypes());
  }

  @Test
  void partitionsAddedWhileItRunsAreRead() throws Exception {
    String name = newTopic(1);
    send(name, 0, 0, "before");
    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name)));
        Admin admin = Brokers.admin()) {
      reading.take(1);
      admin.createPartitions(Map.of(name, NewPartitions.increaseTo(2))).all().get();
      try (var producer = Brokers.producer(Map.of())) {
        producer.send(new ProducerRecord<>(name, 1, NOON, null, "added")).get();
      }

      assertThat(texts(reading.take(1))).containsExactly("added");
      assertThat(reading.catchUp()).isEmpty();
    }
  }

  @Test
  void pastTheEndOfALogThatLostItsTailOnlyNewerRecordsAreRead() throws Exception {
    String name = newTopic(1);
    send(name, 0, 0, "read before the loss");
    send(name, 0, 9000, "written since");
    // As after ten records, of which the broker has lost nine.
    var mark =
        new KafkaCheckpointMark(
            List.of(new PartitionMark(name, 0, 10, NOON + 1000)), Optional.empty());

    try (var unused = Reading.of(KafkaSource.of(topic(CALLS, name)));
        var reading = unused.restoredFrom(mark)) {
      assertThat(texts(reading.take(1))).containsExactly("written since");
      assertThat(reading.catchUp()).isEmpty();
      assertThat(reading.mark().getPartitions().get(0).getNextOffset()).isEqualTo(2);
    }
  }
}
