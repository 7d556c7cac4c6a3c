package io.touchline.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThresholdsTest {
  @Test
  void settingsAreWrittenAsTheirOptionsTakeThem() {
    Thresholds changed = Thresholds.DEFAULT.with("speedZones", "1.50, 3,5 ,6.25");
    assertThat(changed.speedZonesMps()).containsExactly(1.5, 3.0, 5.0, 6.25);
    assertThat(changed.settings()).containsEntry("speedZones", "1.5,3,5,6.25");
    changed
        .settings()
        .forEach((name, text) -> assertThat(changed.with(name, text)).isEqualTo(changed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          speedZones     | 2,4,7          | must be 4 rising numbers
          speedZones     | 2,5.5,4,7      | must be 4 rising numbers
          sprintSpeed    | 25.2           | from 0.1 to 12 m/s
          highSpeed      | 5,5            | one number, with a point
          highSpeed      | 5.5m/s         | no unit, as in 5.5
          highPower      | NaN            | no unit
          heartZones     | 0.5,0.6,0.7,0.8,0.9 | percent
          effortDuration | 1              | not a duration
          effortDuration | 10ms           | from 100ms to 1min
          heatCell       | 0              | from 0.5 to 100 metres
          """)
  void aWrongThresholdIsNamedWithWhatItTakes(String name, String value, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Thresholds.DEFAULT.with(name, value))
        .withMessageStartingWith("--" + name + "=" + value + " ")
        .withMessageContaining(advice);
  }
}
