package io.touchline.pipelines.io.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class SilencesTest {
  private static final TopicPartition ONE = new TopicPartition("frames", 0);
  private static final long NOW = 1_000_000;

  private final Silences silences = new Silences();

  @Test
  void aBacklogKeepsTheTimesOfItsStamps() {
    silences.goOnFrom(0, 100);
    silences.among(List.of(ONE));
    assertThat(silences.heartbeat(ONE, 0, 50, NOW)).isEmpty();

    silences.read(ONE, 200);

    assertThat(silences.among(List.of(ONE))).isEmpty();
    assertThat(silences.heartbeat(ONE, 50, 60, NOW + 100)).isEmpty();
    assertThat(silences.heartbeat(ONE, 60, 60, NOW + 200)).hasValue(NOW + 200);
  }

  @Test
  void timeGoesOnWhileRecordsWithOldStampsKeepComing() {
    silences.goOnFrom(0, NOW - 60_000);
    silences.among(List.of(ONE));
    assertThat(silences.heartbeat(ONE, 0, 10, NOW)).isEmpty();

    for (int round = 1; round <= 5; round++) {
      silences.read(ONE, round);

      assertThat(silences.among(List.of(ONE))).containsExactly(ONE);
      assertThat(silences.heartbeat(ONE, 10L * round, 10L * round + 10, NOW + 100L * round))
          .hasValue(NOW + 100L * (round - 1));
    }
  }

  @Test
  void timeGoesOnWhenOldStampsFollowARightOneWithNoPause() {
    silences.read(ONE, NOW - 1000);
    silences.among(List.of(ONE));
    assertThat(silences.heartbeat(ONE, 1, 10, NOW)).isEmpty();

    silences.read(ONE, NOW - 60_000);

    assertThat(silences.among(List.of(ONE))).containsExactly(ONE);
    assertThat(silences.heartbeat(ONE, 10, 20, NOW + 100)).hasValue(NOW);
  }

  @Test
  void noHeartbeatPassesARecordThatIsUnreadOrFollowsAReaderFarBehind() {
    silences.heartbeat(ONE, 0, 0, NOW);
    silences.heartbeat(ONE, 0, 10, NOW + 100);

    assertThat(silences.heartbeat(ONE, 9, 20, NOW + 200)).isEmpty();
    assertThat(silences.heartbeat(ONE, 10, 90, NOW + 900)).isEmpty();
  }
}
