package io.touchline.gait;

import io.touchline.coding.Stored;

/**
 * Counts steps from the leg's rotation about its {@link SwingAxis}. A swing each way is a stride,
 * which is two steps. Strides count only once enough have followed one another to be a walk, and
 * not a kick or a shift of weight.
 *
 * <p>A walk ends after 1.5 s at rest, or 5 s without a stride. A saturated gyroscope shortens a
 * swing but does not hide it. From 7 Hz up, a turn that comes early and at under 60% of the recent
 * peak rate is the shin rocking on a stair, and no swing.
 */
@Stored
final class GyroscopeSteps {
  /** The longest time that one reading is taken to last: a little more than a frame at 4 Hz. */
  private static final double LONGEST_SAMPLE_SECONDS = 0.3;

  /** Low enough for the short steps of a start or a turn. */
  private static final double LEAST_SWING_DEGREES = 8;

  /** A walk has a swing this wide; the shin of an ordinary one sweeps 60° or more. */
  private static final double WALKING_SWING_DEGREES = 25;

  private static final int STRIDES_TO_START_A_WALK = 2;
  private static final int MOST_UNCOUNTED_STRIDES = 3;

  /** The fastest sprinters take 0.4 s. */
  private static final double SHORTEST_STRIDE_SECONDS = 0.3;

  private static final double LONGEST_STRIDE_SECONDS = 5;
  private static final double REST_DPS = 20;
  private static final double LONGEST_REST_SECONDS = 1.5;

  /** The share of a stride for which a walking foot is on the ground, and may seem to rest. */
  private static final double STANCE_SHARE = 0.6;

  /** A stride that takes this much longer than usual is counted as two. */
  private static final double OVERDUE_SHARE = 0.75;

  private static final double PACE_WEIGHT = 0.4;

  /** A stride was missed only if one swing alone took this many times as long as a usual stride. */
  private static final double SWING_WITH_A_MISSED_STRIDE = 1.2;

  // On stairs the shin jolts back at the landing and then rocks forward, by as much as a short step
  // swings it. Such a rock is slower than the recent swings, and comes before the next one is due.
  private static final double ROCK_SHARE_OF_PEAK = 0.6;
  private static final double ROCK_SHARE_OF_STRIDE = 0.9;
  private static final double PEAK_SECONDS = 3;
  private static final double WALKING_STRIDE_SECONDS = 1;

  /** Readings further apart than this can miss the fast part of a true swing. */
  private static final double LONGEST_SAMPLE_FOR_ROCKS = 0.15;

  /** Of the current swing: 1, -1, or 0 before the first. */
  private int direction;

  // How far the leg has swung each way since it last turned.
  private double forwardDegrees;
  private double backwardDegrees;
  private boolean midStride;
  private boolean swungWide;
  private boolean walking;

  /** Strides that will count if they turn out to begin a walk. */
  private int uncountedStrides;

  private double strideSeconds; // of the current stride so far
  private double usualStrideSeconds;
  private double restSeconds;
  private double longestRestSeconds; // within the current stride
  private double peakDps; // fades with time
  private double swingSeconds; // of the current swing so far
  private double previousSwingSeconds;

  /**
   * Takes a reading and returns the steps that it completes.
   *
   * @param swingDps the rotation about the leg's axis
   * @param squaredDps the square of the whole rotation
   * @param seconds since the reading before
   */
  int count(double swingDps, double squaredDps, double seconds) {
    double sampleSeconds = sampleSeconds(seconds);
    strideSeconds += seconds;
    swingSeconds += seconds;
    peakDps = Math.max(Math.abs(swingDps), peakDps * (1 - sampleSeconds * (1 / PEAK_SECONDS)));
    restSeconds = squaredDps < REST_DPS * REST_DPS ? restSeconds + sampleSeconds : 0;
    longestRestSeconds = Math.max(longestRestSeconds, restSeconds);
    if (strideSeconds > LONGEST_STRIDE_SECONDS || restSeconds > LONGEST_REST_SECONDS) {
      stop();
    }
    forwardDegrees = Math.max(0, forwardDegrees + swingDps * sampleSeconds);
    backwardDegrees = Math.max(0, backwardDegrees - swingDps * sampleSeconds);
    swungWide |= (direction > 0 ? forwardDegrees : backwardDegrees) >= WALKING_SWING_DEGREES;
    if (seconds < LONGEST_SAMPLE_FOR_ROCKS && isRock(swingDps)) {
      return 0;
    } else if (direction <= 0 && swingDps > 0 && forwardDegrees >= LEAST_SWING_DEGREES) {
      direction = 1;
      backwardDegrees = 0;
    } else if (direction >= 0 && swingDps < 0 && backwardDegrees >= LEAST_SWING_DEGREES) {
      direction = -1;
      forwardDegrees = 0;
    } else {
      return 0;
    }
    midStride = !midStride;
    int steps = midStride ? 0 : 2 * endStride();
    previousSwingSeconds = swingSeconds;
    swingSeconds = 0;
    return steps;
  }

  /** How long a reading is taken to last that comes so long after the one before. */
  static double sampleSeconds(double seconds) {
    return seconds < LONGEST_SAMPLE_SECONDS ? seconds : LONGEST_SAMPLE_SECONDS;
  }

  private boolean isRock(double swingDps) {
    double dueSeconds = walking ? usualStrideSeconds : WALKING_STRIDE_SECONDS;
    return Math.abs(swingDps) < ROCK_SHARE_OF_PEAK * peakDps
        && previousSwingSeconds + swingSeconds < ROCK_SHARE_OF_STRIDE * dueSeconds;
  }

  /** Returns the strides to count now. */
  private int endStride() {
    boolean tooQuick = strideSeconds < SHORTEST_STRIDE_SECONDS;
    if (walking && tooQuick) {
      return 0;
    }
    int strides = 0;
    if (walking) {
      strides = 1 + missedStrides();
      usualStrideSeconds += PACE_WEIGHT * (strideSeconds - usualStrideSeconds);
    } else {
      uncountedStrides = tooQuick ? 1 : Math.min(uncountedStrides + 1, MOST_UNCOUNTED_STRIDES);
      walking = swungWide && uncountedStrides >= STRIDES_TO_START_A_WALK;
      strides = walking ? uncountedStrides : 0;
      usualStrideSeconds = strideSeconds;
    }
    strideSeconds = 0;
    longestRestSeconds = 0;
    return strides;
  }

  /** Strides that showed no swing: turning on the spot, in lost frames, or between two frames. */
  private int missedStrides() {
    double longestSwingSeconds = Math.max(previousSwingSeconds, swingSeconds);
    if (longestSwingSeconds <= SWING_WITH_A_MISSED_STRIDE * usualStrideSeconds) {
      return 0;
    }
    double stoodSeconds = Math.max(0, longestRestSeconds - STANCE_SHARE * usualStrideSeconds);
    return (int) Math.max(0, (strideSeconds - stoodSeconds) / usualStrideSeconds - OVERDUE_SHARE);
  }

  private void stop() {
    direction = 0;
    forwardDegrees = 0;
    backwardDegrees = 0;
    midStride = false;
    swungWide = false;
    walking = false;
    uncountedStrides = 0;
    strideSeconds = 0;
    swingSeconds = LONGEST_STRIDE_SECONDS;
    longestRestSeconds = 0;
  }
}
