package io.touchline.motion;

/**
 * How noisy a track's fixes are around each second, and whether they are rounded or sparse.
 *
 * <p>Degrees with only five decimals move in steps of a metre, so such fixes are filtered at 0.5
 * Hz, or at 0.75 Hz from 3 m/s on.
 */
final class FixNoise {
  // Fixes that are this far apart, and are not yet joined by legs, are sparse: under 4 Hz.
  private static final long LEAST_SPARSE_MILLIS = 280;
  private static final long MOST_SPARSE_MILLIS = 700;

  /** One step in the fifth decimal of a degree gives more; a track that is round by chance less. */
  private static final double LEAST_ROUNDING_DENSITY = 1e-5;

  private final Fixes fixes;
  private final long startSecond;

  // For each second from that one.
  private final double[] sums;
  private final int[] counts;
  private final int[] roundCounts;
  private final int[] sparseCounts;
  private final int[] sparseMillis;

  /** Of the fixes {@code from} up to, not including, {@code to}. */
  FixNoise(Fixes fixes, int from, int to) {
    this.fixes = fixes;
    startSecond = fixes.millis[from] / 1000;
    sums = new double[(int) (fixes.millis[to - 1] / 1000 - startSecond) + 1];
    counts = new int[sums.length];
    roundCounts = new int[sums.length];
    sparseCounts = new int[sums.length];
    sparseMillis = new int[sums.length];
    for (int fix = from + 1; fix < to - 1; fix++) {
      int second = (int) (fixes.millis[fix] / 1000 - startSecond);
      boolean sparse = fix > from + 1 && isSparse(fix + 1) && isSparse(fix) && isSparse(fix - 1);
      sums[second] += sparse ? zigzagDensity(fix) : offLineDensity(fix);
      counts[second]++;
      roundCounts[second] += fixes.round[fix] ? 1 : 0;
      if (sparse) {
        sparseCounts[second]++;
        sparseMillis[second] += (int) intervalTo(fix);
      }
    }
  }

  /**
   * The variance of a fix along one axis times the time between fixes, in m² s, over a second and
   * the two beside it. What noise is left after a filter depends on this alone, at any frame rate.
   */
  double density(long epochSecond) {
    int second = (int) (epochSecond - startSecond);
    double sum = 0;
    for (int i = Math.max(0, second - 1); i <= second + 1 && i < sums.length; i++) {
      sum += sums[i];
    }
    return sum > 0 ? sum / around(counts, second) : 0;
  }

  /** Whether the fixes of a second and the two beside it move in steps of about a metre. */
  boolean isRounded(long epochSecond) {
    int second = (int) (epochSecond - startSecond);
    return roundCounts[second] > 0
        && around(roundCounts, second) == around(counts, second)
        && density(epochSecond) > LEAST_ROUNDING_DENSITY;
  }

  /** The time between the fixes of a second and the two beside it if all are sparse, or else 0. */
  int sparseIntervalMillis(long epochSecond) {
    int second = (int) (epochSecond - startSecond);
    return sparseCounts[second] > 0 && around(sparseCounts, second) == around(counts, second)
        ? around(sparseMillis, second) / around(counts, second)
        : 0;
  }

  private static int around(int[] counts, int second) {
    return (second > 0 ? counts[second - 1] : 0)
        + counts[second]
        + (second + 1 < counts.length ? counts[second + 1] : 0);
  }

  private boolean isSparse(int fix) {
    return intervalTo(fix) >= LEAST_SPARSE_MILLIS && intervalTo(fix) < MOST_SPARSE_MILLIS;
  }

  /** From how far a fix lies off the line between its neighbours. */
  private double offLineDensity(int fix) {
    double before = intervalTo(fix);
    double after = intervalTo(fix + 1);
    double offX = offLine(fixes.x, fix, before, after);
    double offY = offLine(fixes.y, fix, before, after);
    double both = before + after;
    double gain = before * before + after * after + both * both;
    // Halved for two axes and again for two intervals, and turned from milliseconds to seconds.
    return (offX * offX + offY * offY) * both / (4000 * gain);
  }

  /**
   * A sparse fix also lies off the line wherever the player turns or speeds up. But that puts two
   * fixes in a row on one side, and noise on opposite sides, so this takes their covariance.
   */
  private double zigzagDensity(int fix) {
    double first = intervalTo(fix - 1);
    double middle = intervalTo(fix);
    double last = intervalTo(fix + 1);
    double product =
        offLine(fixes.x, fix - 1, first, middle) * offLine(fixes.x, fix, middle, last)
            + offLine(fixes.y, fix - 1, first, middle) * offLine(fixes.y, fix, middle, last);
    double gain = (first + middle) * last + first * (middle + last);
    return -product * middle / (2000 * gain);
  }

  /** How far a fix is off the line along one axis, times the time between its neighbours. */
  private static double offLine(double[] axis, int fix, double before, double after) {
    return after * (axis[fix - 1] - axis[fix]) + before * (axis[fix + 1] - axis[fix]);
  }

  private double intervalTo(int fix) {
    return (double) (fixes.millis[fix] - fixes.millis[fix - 1]);
  }
}
