package io.touchline.motion;

import io.touchline.gait.SwingCounter;
import io.touchline.measures.Doubt;
import io.touchline.measures.Quantity;
import io.touchline.measures.Totals;

/**
 * Gathers a second's evidence for each {@link Doubt} about the motion sensors. The figures quoted
 * are of the recordings that docs/methods.md lists, over seven seconds.
 *
 * <p>A calm second shows no unit, and a very slow walk in m/s² without gravity may pass for one in
 * g.
 */
final class SensorDoubts {
  private static final double METRES_PER_SECOND_SQUARED_IN_G = 9.81;

  /** A walking leg is shaken by 0.5 g or more, and a passenger by 0.2 g. */
  private static final double SHAKEN_G = 0.35;

  // A running leg has a steady 3 g and a mean of 4 g. Gravity alone, in m/s², reads 9.8.
  private static final double GREATEST_STEADY_G = 7.5;
  private static final double GREATEST_MEAN_G = 13;

  // A walk in m/s² without gravity has a mean of 7 or 8, as a sprint in g may. But only a third of
  // it is steady, where gravity leaves over two thirds, and the leg turns at under 250 °/s.
  private static final double GREATEST_WALKING_MEAN_G = 2.5;
  private static final double LEAST_STEADY_SHARE = 0.35;
  private static final double STEADY_SHARE_PER_G = 0.04; // A brisker walk has more of it steady.
  private static final double RUNNING_DPS = 300;

  /** A walking leg turns at 200 °/s, and a sprinting one at 10 rad/s. */
  private static final double LEAST_DPS = 12;

  /** A walking leg turns at 2 to 4 rad/s, and a gyroscope at rest reads under 1 °/s. */
  private static final double LEAST_WALKING_RADIANS = 1;

  private SensorDoubts() {}

  /** For a second that has no acceleration. */
  static void gatherLoneRotation(SensorSums own, Totals totals) {
    double dps = own.rotationDps();
    if (dps >= LEAST_DPS) {
      totals.set(Quantity.FAST_LONE_ROTATION_SECONDS, 1);
    } else if (dps >= LEAST_WALKING_RADIANS) {
      totals.set(Quantity.SLOW_LONE_ROTATION_SECONDS, 1);
    }
  }

  /**
   * @param own of a second that has acceleration
   * @param around of that second and those near it
   */
  static void gather(SensorSums own, SensorSums around, Totals totals) {
    boolean tooStrong = isTooStrong(around);
    double shakenG = SHAKEN_G * (tooStrong ? METRES_PER_SECOND_SQUARED_IN_G : 1);
    boolean shakenAround = around.shakingG() >= shakenG;
    boolean shaken = shakenAround && own.shakingG() >= shakenG;
    // With a frame a second or fewer, only the seconds around show any shaking.
    boolean tooFew =
        around.rotations == 0
            && around.steps == 0
            && around.accelerations
                < SwingCounter.LEAST_HZ_WITHOUT_GYROSCOPE * around.secondsWithAcceleration
            && shakenAround;
    boolean tooLittle = shaken && around.rotations > 0 && around.rotationDps() < LEAST_DPS;
    totals.set(Quantity.SHAKEN_SECONDS, shaken || tooFew ? 1 : 0);
    totals.set(Quantity.TOO_STRONG_SECONDS, tooStrong ? 1 : 0);
    totals.set(Quantity.TOO_LITTLE_ROTATION_SECONDS, tooLittle ? 1 : 0);
    totals.set(Quantity.TOO_FEW_FRAMES_SECONDS, tooFew ? 1 : 0);
  }

  private static boolean isTooStrong(SensorSums around) {
    double steadyG = around.steadyG();
    double meanG = around.meanLengthG();
    return steadyG > GREATEST_STEADY_G
        || meanG > GREATEST_MEAN_G
        || (meanG > GREATEST_WALKING_MEAN_G
            && steadyG < (LEAST_STEADY_SHARE + STEADY_SHARE_PER_G * meanG) * meanG
            && around.rotationDps() < RUNNING_DPS);
  }
}
