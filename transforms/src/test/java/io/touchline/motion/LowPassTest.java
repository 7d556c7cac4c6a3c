package io.touchline.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LowPassTest {
  @Test
  void theUsualGainIsWithinOnePercentUpToFourTenthsOfAHertzAndLowerAtAHalf() {
    for (int hundredths = 0; hundredths <= 40; hundredths++) {
      assertThat(gain(hundredths / 100.0)).isCloseTo(1, within(0.01));
    }
    assertThat(gain(0.5)).isCloseTo(0.977, within(0.0005));
  }

  /** What is left of a cosine's peak. */
  private static double gain(double hertz) {
    double[] wave =
        IntStream.rangeClosed(-LowPass.REACH, LowPass.REACH)
            .mapToDouble(tick -> Math.cos(2 * Math.PI * hertz * tick / Second.TICKS))
            .toArray();
    return LowPass.USUAL.smooth(wave, LowPass.REACH, 1)[0];
  }
}
