package io.touchline.steps;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CatchUpTest {
  private static final long HOUR = 3_600_000;

  @Test
  void aTagDoesNotSleepUnderAWatermarkThatMovesSteadilyHoweverLate() {
    assertThat(CatchUp.sleepMillis(0, 100, HOUR)).isZero();
  }

  @Test
  void aTagSleepsLongInABacklogAndNeverPastThePresent() {
    assertThat(CatchUp.sleepMillis(0, 10_000, HOUR)).isEqualTo(120_000);
    assertThat(CatchUp.sleepMillis(0, HOUR - 3000, HOUR)).isEqualTo(1500);
    assertThat(CatchUp.sleepMillis(0, 2 * HOUR, HOUR)).isZero();
  }
}
