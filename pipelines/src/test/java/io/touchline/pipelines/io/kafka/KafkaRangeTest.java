package io.touchline.pipelines.io.kafka;

import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.pipelines.io.brokers.Brokers.newTopic;
import static io.touchline.pipelines.io.brokers.Brokers.texts;
import static io.touchline.pipelines.io.brokers.Brokers.topic;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.intake.Gap;
import io.touchline.intake.RawRecord;
import io.touchline.pipelines.io.brokers.Brokers;
import io.touchline.pipelines.io.brokers.Reading;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which records a range of times takes, also where their stamps are out of order. */
class KafkaRangeTest extends WithProducer {
  @Test
  void aStartBeforeWhatTheTopicStillHoldsIsAGap() throws Exception {
    String name = newTopic(2);
    send(name, 0, 0, "deleted");
    send(name, 0, 5000, "left");
    send(name, 1, 9000, "never trimmed");
    Brokers.deleteBefore(name, 1);
    String from = name + "?from=2025-03-15T12:00:00";
    Gap gap = new Gap(0, NOON, NOON + 5000);

    try (var live = Reading.of(KafkaSource.of(topic(CALLS, from)))) {
      assertThat(live.take(1)).map(RawRecord::gap).containsExactly(gap);
      try (var restored = live.restoredFrom(live.mark())) {
        assertThat(texts(restored.catchUp())).containsExactlyInAnyOrder("left", "never trimmed");
      }
      assertThat(texts(live.catchUp())).containsExactlyInAnyOrder("left", "never trimmed");
    }
    assertThat(records(from + "&until=2099-01-01"))
        .map(RawRecord::gap)
        .containsExactlyInAnyOrder(gap, null, null);
    assertThat(history(name + "?from=2025-03-15T12:00:05&until=2099-01-01")).hasSize(2);
  }

  @Test
  void fromSkipsEarlierRecordsEvenWhereNoneIsLater() throws Exception {
    String name = newTopic(3);
    send(name, 0, -1, "early");
    send(name, 1, -1, "early");
    send(name, 1, 0, "wanted");

    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name + "?from=2025-03-15T12:00")))) {
      assertThat(texts(reading.catchUp())).containsExactly("wanted");
    }
  }

  @Test
  void rangesThatMeetShareNoRecordAndMissNone() throws Exception {
    String name = newTopic(3);
    send(name, 0, -2, "a");
    send(name, 0, 0, "b");
    send(name, 0, -1, "c, stamped early but arrived after b");
    send(name, 1, -1, "d");

    assertThat(history(name + "?until=2025-03-15T20:00:00+08:00"))
        .containsExactlyInAnyOrder("a", "d");
    assertThat(history(name + "?from=2025-03-15T12:00:00&until=2099-01-01"))
        .containsExactly("b", "c, stamped early but arrived after b");
    assertThat(history(name + "?from=2025-03-16&until=2025-03-17")).isEmpty();
  }

  @Test
  void aStampFarAheadMovesNoOtherRecordAndNoBound() throws Exception {
    String name = newTopic(1);
    long day = Duration.ofDays(1).toMillis();
    send(name, 0, 0, "a");
    send(name, 0, 365 * day, "stray");
    for (int i = 1; i <= 3; i++) {
      send(name, 0, i * day, "day " + i);
    }

    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name)))) {
      assertThat(reading.take(5))
          .map(raw -> (raw.arrivalMillis() - NOON) / day)
          .containsExactly(0L, 1L, 1L, 2L, 3L);
    }
    assertThat(history(name + "?until=2025-03-17")).containsExactly("a", "stray", "day 1");
    assertThat(history(name + "?from=2025-03-17&until=2025-03-18")).containsExactly("day 2");
  }

  @Test
  void aStampMinutesAheadMovesNoOtherRecordEither() throws Exception {
    String name = newTopic(1);
    for (long seconds : List.of(0, 600, 1, 2, 3)) {
      send(name, 0, seconds * 1000, "at " + seconds);
    }

    try (var reading = Reading.of(KafkaSource.of(topic(CALLS, name)))) {
      assertThat(reading.take(5))
          .map(raw -> (raw.arrivalMillis() - NOON) / 1000)
          .containsExactly(0L, 1L, 1L, 2L, 3L);
    }
  }

  @Test
  void aStampJustPastABoundCutsNoRangeShortAndMovesNoOtherRecord() throws Exception {
    String name = newTopic(1);
    long minute = Duration.ofMinutes(1).toMillis();
    for (long minutes : List.of(10, 65, 20, 30, 40, 60, 61, 59, 62, 63, 64, 66, 67)) {
      send(name, 0, minutes * minute, "at " + minutes);
    }

    List<RawRecord> before = records(name + "?until=2025-03-15T13:00:00Z");
    assertThat(texts(before)).containsExactly("at 10", "at 65", "at 20", "at 30", "at 40");
    assertThat(before)
        .map(raw -> (raw.arrivalMillis() - NOON) / minute)
        .containsExactly(10L, 20L, 20L, 30L, 40L);
    assertThat(history(name + "?from=2025-03-15T13:00:00Z&until=2025-03-17"))
        .startsWith("at 60", "at 61", "at 59")
        .hasSize(8);
  }
}
