package io.touchline.gait;

import io.touchline.coding.Stored;
import io.touchline.frames.Frames;
import java.util.Arrays;

/**
 * The step detector {@code peak}. Its figures must equal those of the shin-guard job before
 * Touchline, so its constants, its oddities and the order of its floating-point arithmetic must all
 * stay as they are.
 *
 * <p>It follows {@code r}, the length of the acceleration in g as {@link RoundedMotion} gives it,
 * and skips an {@code r} of 0.
 *
 * <ul>
 *   <li>{@code r} is rising while it is at least the value before. The value before a rise is the
 *       valley.
 *   <li>A fall marks a peak if it comes after two rises in a row, or after a value of 20 / 9.8 g or
 *       more. The next frame is compared with the peak, not with the value that fell.
 *   <li>A peak is taken if it stands 1.3 g above the valley and comes 250 ms or more after the last
 *       one taken.
 *   <li>A taken peak is a step if its height above the valley reaches a threshold, 2 g at first.
 *       From the fifth on, each sets the threshold from the mean height of the four before it.
 * </ul>
 */
@Stored(as = "PeakMemory")
public final class PeakCounter implements StepCounter {
  private static final double HIGH_PEAK_G = 20 / 9.8;
  private static final double LEAST_SWING_G = 1.3;
  private static final double FIRST_THRESHOLD_G = 2.0;
  private static final long LEAST_GAP_MILLIS = 250;
  private static final int SWINGS_AVERAGED = 4;

  private double previousG; // the previous length of the acceleration; 0 before the first
  private int rises; // how often it has risen in a row, counted up to two
  private double valleyG;
  private long takenMillis;
  private double thresholdG = FIRST_THRESHOLD_G;

  /** How far the latest peaks that were taken stood above their valleys, oldest first. */
  private double[] swingsG = {};

  @Override
  public int count(Frames frames, int row) {
    double r = RoundedMotion.lengthG(frames, row);
    if (r == 0) {
      return 0;
    }
    if (previousG != 0 && r >= previousG) {
      if (rises == 0) {
        valleyG = previousG;
      }
      rises = Math.min(rises + 1, 2);
    } else {
      boolean peak = rises == 2 || (rises == 1 && previousG >= HIGH_PEAK_G);
      rises = 0;
      if (peak) {
        return stepsAtPeak(previousG - valleyG, frames.timeMillis(row));
      }
    }
    previousG = r;
    return 0;
  }

  private int stepsAtPeak(double swingG, long millis) {
    if (swingG < LEAST_SWING_G || (swingsG.length > 0 && millis - takenMillis < LEAST_GAP_MILLIS)) {
      return 0;
    }
    takenMillis = millis;
    int steps = swingG >= thresholdG ? 1 : 0;
    if (swingsG.length == SWINGS_AVERAGED) {
      double sumG = swingsG[0] + swingsG[1] + swingsG[2] + swingsG[3];
      thresholdG = thresholdFor(RoundedMotion.round(sumG / SWINGS_AVERAGED));
      System.arraycopy(swingsG, 1, swingsG, 0, SWINGS_AVERAGED - 1);
    } else {
      swingsG = Arrays.copyOf(swingsG, swingsG.length + 1);
    }
    swingsG[swingsG.length - 1] = swingG;
    return steps;
  }

  private static double thresholdFor(double meanSwingG) {
    if (meanSwingG >= 8) {
      return 4.3;
    } else if (meanSwingG >= 7) {
      return 3.3;
    } else if (meanSwingG >= 4) {
      return 2.3;
    }
    return meanSwingG >= 3 ? 2.0 : 1.3;
  }
}
