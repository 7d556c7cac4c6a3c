package io.touchline.motion;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Filters noise and the swing of the leg out of positions sampled at 10 Hz: a sinc under a Kaiser
 * window. It is symmetric, so it adds no delay, and finite, so a point does not depend on where the
 * input begins.
 */
final class LowPass {
  /** The points on each side that have a weight. */
  static final int REACH = 12;

  /** With a cut-off of 1 Hz, the usual one for tracking data. */
  static final LowPass USUAL = new LowPass(1, 0);

  // For rounded fixes. At a walk their steps come about once a second; at a run they come faster,
  // and the lower cut-off would flatten every burst.
  static final LowPass ROUNDED_WALK = new LowPass(0.5, 0);
  static final LowPass ROUNDED_RUN = new LowPass(0.75, 0);

  /**
   * Keeps the usual gain within 1% of 1 up to 0.4 Hz, so that bends grow neither longer nor
   * shorter. At 0.5 Hz it is 0.977.
   */
  private static final double KAISER_BETA = 4.5;

  private static final int INTERVAL_STEP_MILLIS = 50;
  private static final Map<Integer, LowPass> BY_INTERVAL = new ConcurrentHashMap<>();

  private final double[] weights;

  /** The variance that noise of density 1 m² s leaves in a point, in m². */
  final double positionNoise;

  /** The same for the speed along an axis from one point to the next, in (m/s)². */
  final double speedNoise;

  private LowPass(double cutOffHertz, double intervalSeconds) {
    weights = weights(cutOffHertz / Second.TICKS, intervalSeconds * Second.TICKS);
    positionNoise = noiseGain(weights, 0);
    speedNoise = noiseGain(weights, 1) * Second.TICKS * Second.TICKS;
  }

  /**
   * For fixes under 4 Hz. Joining them by straight lines is a low-pass too, which shortens every
   * bend, so this filter gives back what that took.
   */
  static LowPass forSparse(int intervalMillis) {
    return BY_INTERVAL.computeIfAbsent(
        (intervalMillis + INTERVAL_STEP_MILLIS / 2) / INTERVAL_STEP_MILLIS * INTERVAL_STEP_MILLIS,
        millis -> new LowPass(1, millis / 1e3));
  }

  /** Filters {@code count} points, beginning at {@code from}. */
  double[] smooth(double[] points, int from, int count) {
    double[] smooth = new double[count];
    for (int i = 0; i < count; i++) {
      smooth[i] = smoothAt(points, from + i);
    }
    return smooth;
  }

  /** Written out, since a loop over the weights takes three times the instructions. */
  private double smoothAt(double[] points, int at) {
    double sum = weights[0] * points[at];
    sum += pair(points, at, 1) + pair(points, at, 2) + pair(points, at, 3);
    sum += pair(points, at, 4) + pair(points, at, 5) + pair(points, at, 6);
    sum += pair(points, at, 7) + pair(points, at, 8) + pair(points, at, 9);
    return sum + (pair(points, at, 10) + pair(points, at, 11) + pair(points, at, REACH));
  }

  private double pair(double[] points, int at, int offset) {
    return weights[offset] * (points[at - offset] + points[at + offset]);
  }

  /** From the centre outwards. StrictMath gives the same bits on every machine. */
  private static double[] weights(double cutOffPerTick, double intervalTicks) {
    double[] weights = new double[REACH + 1];
    double sum = 0;
    for (int i = 0; i <= REACH; i++) {
      double phase = 2 * Math.PI * cutOffPerTick * i;
      double window = bessel(KAISER_BETA * Math.sqrt(1 - (double) i * i / (REACH * REACH)));
      weights[i] = i == 0 ? window : window * StrictMath.sin(phase) / phase;
      if (intervalTicks > 0) {
        weights[i] = window * undoingLines(i, cutOffPerTick, intervalTicks);
      }
      sum += i == 0 ? weights[i] : 2 * weights[i];
    }
    for (int i = 0; i <= REACH; i++) {
      weights[i] /= sum;
    }
    return weights;
  }

  /**
   * A weight of the filter that undoes the lines' gain, sinc², to the second order. More would
   * raise noise.
   */
  private static double undoingLines(int offset, double cutOffPerTick, double intervalTicks) {
    int bands = 50;
    double sum = 0;
    for (int band = 0; band < bands; band++) {
      double radiansPerTick = 2 * Math.PI * cutOffPerTick * (band + 0.5) / bands;
      double half = radiansPerTick * intervalTicks / 2;
      sum += StrictMath.cos(radiansPerTick * offset) * (1 + half * half / 3);
    }
    return sum;
  }

  /** The modified Bessel function of order 0, by its series. */
  private static double bessel(double x) {
    double term = 1;
    double sum = 1;
    for (int k = 1; k <= 25; k++) {
      term *= x * x / (4.0 * k * k);
      sum += term;
    }
    return sum;
  }

  /**
   * The noise left in a filtered point minus {@code previous} (0 or 1) times the point before it.
   */
  private static double noiseGain(double[] weights, int previous) {
    double sum = 0;
    for (int i = -REACH; i <= REACH + 1; i++) {
      double weight = weight(weights, i) - previous * weight(weights, i - 1);
      sum += weight * weight;
    }
    return sum * Second.TICKS;
  }

  private static double weight(double[] weights, int offset) {
    return Math.abs(offset) <= REACH ? weights[Math.abs(offset)] : 0;
  }
}
