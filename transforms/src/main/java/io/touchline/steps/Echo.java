package io.touchline.steps;

import java.util.Arrays;

/**
 * The running autocorrelation of a leg's acceleration, at twenty ticks a second. It takes the three
 * axes as one vector, so it is the same however the guard is worn, and a step of the other foot
 * does not pass for a stride.
 */
final class Echo {
  private static final int SHORTEST_STRIDE_TICKS = 8;
  private static final int LONGEST_STRIDE_TICKS = 36;
  private static final int LAGS = LONGEST_STRIDE_TICKS + 2;

  /** Remembers a little over a second. */
  private static final double WEIGHT = 0.04;

  private static final double FAINT_G = 0.1;

  /** Two strides repeat as well as one, so the shortest lag that comes this near the best wins. */
  private static final double NEARLY_BEST = 0.75;

  // By lag: the directions of the latest ticks, and how alike ticks that far apart have been.
  private final double[] x;
  private final double[] y;
  private final double[] z;
  private final double[] likeness;

  record Saved(double[] x, double[] y, double[] z, double[] likeness) {
    Echo resume() {
      return new Echo(x.clone(), y.clone(), z.clone(), likeness.clone());
    }
  }

  Echo() {
    this(new double[LAGS], new double[LAGS], new double[LAGS], new double[LAGS]);
  }

  private Echo(double[] x, double[] y, double[] z, double[] likeness) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.likeness = likeness;
  }

  Saved save() {
    return new Saved(x.clone(), y.clone(), z.clone(), likeness.clone());
  }

  /** Takes a tick's acceleration, less gravity. */
  void add(double xG, double yG, double zG) {
    // Only the direction is kept, so that a sprint does not drown the walk that follows it.
    double scale = 1 / Math.sqrt(xG * xG + yG * yG + zG * zG + FAINT_G * FAINT_G);
    double newX = push(x, xG * scale);
    double newY = push(y, yG * scale);
    double newZ = push(z, zG * scale);
    for (int lag = 0; lag < LAGS; lag++) {
      likeness[lag] += WEIGHT * (newX * x[lag] + newY * y[lag] + newZ * z[lag] - likeness[lag]);
    }
  }

  /** The length of a stride, or 0 if the pattern does not repeat so well, on a scale up to 1. */
  double strideTicks(double leastLikeness) {
    double best = 0;
    for (int lag = SHORTEST_STRIDE_TICKS; lag <= LONGEST_STRIDE_TICKS; lag++) {
      if (likeness[lag] > best) {
        best = likeness[lag];
      }
    }
    if (best < leastLikeness * likeness[0]) {
      return 0;
    }
    for (int lag = SHORTEST_STRIDE_TICKS; lag <= LONGEST_STRIDE_TICKS; lag++) {
      double rise = likeness[lag] - likeness[lag - 1];
      double fall = likeness[lag] - likeness[lag + 1];
      if (likeness[lag] >= NEARLY_BEST * best && rise > 0 && fall >= 0) {
        // The top of the parabola through the peak and its neighbours.
        return lag + (rise - fall) / (2 * (rise + fall));
      }
    }
    return 0;
  }

  void clear() {
    Arrays.fill(x, 0);
    Arrays.fill(y, 0);
    Arrays.fill(z, 0);
    Arrays.fill(likeness, 0);
  }

  private static double push(double[] values, double value) {
    System.arraycopy(values, 0, values, 1, LAGS - 1);
    values[0] = value;
    return value;
  }
}
