package io.touchline.steps;

/**
 * Counts steps in a leg's turning about its axis. A swing each way is a stride, and a stride is two
 * steps, once enough have followed one another to be a walk and not a kick or a shift of weight.
 */
final class Gait {
  /** A reading is believed for this long at most: a little more than a frame at 4 Hz. */
  static final double LONGEST_SAMPLE_SECONDS = 0.3;

  /** Low enough for the short steps of a start or a turn. */
  private static final double LEAST_SWING_DEGREES = 8;

  /** A walk has a swing this wide; the shin of an ordinary one sweeps 60° or more. */
  private static final double WALKING_SWING_DEGREES = 25;

  private static final int STRIDES_TO_A_WALK = 2;
  private static final int MOST_STRIDES_WAITING = 3;

  /** The fastest sprinters take 0.4 s. */
  private static final double SHORTEST_STRIDE_SECONDS = 0.3;

  private static final double LONGEST_STRIDE_SECONDS = 5;
  private static final double REST_DPS = 20;
  private static final double LONGEST_REST_SECONDS = 1.5;

  /** The share of a stride for which a walking foot is on the ground, and may seem to rest. */
  private static final double STANCE_SHARE = 0.6;

  /** A stride that takes this much longer than usual is taken to hide another. */
  private static final double OVERDUE_SHARE = 0.75;

  private static final double PACE_WEIGHT = 0.4;

  private int direction;
  private double forthDegrees;
  private double backDegrees;
  private boolean midStride;
  private boolean swungWide;
  private boolean walking;
  private int stridesWaiting;
  private double strideSeconds;
  private double usualStrideSeconds;
  private double restSeconds;
  private double longestRestSeconds;

  /**
   * @param direction of the current swing: 1, -1, or 0 before the first
   * @param forthDegrees how far the leg is past its latest turning point; likewise {@code
   *     backDegrees}
   * @param strideSeconds of the current stride so far
   * @param longestRestSeconds within the current stride
   */
  record Saved(
      int direction,
      double forthDegrees,
      double backDegrees,
      boolean midStride,
      boolean swungWide,
      boolean walking,
      int stridesWaiting,
      double strideSeconds,
      double usualStrideSeconds,
      double restSeconds,
      double longestRestSeconds) {
    Gait resume() {
      Gait gait = new Gait();
      gait.direction = direction;
      gait.forthDegrees = forthDegrees;
      gait.backDegrees = backDegrees;
      gait.midStride = midStride;
      gait.swungWide = swungWide;
      gait.walking = walking;
      gait.stridesWaiting = stridesWaiting;
      gait.strideSeconds = strideSeconds;
      gait.usualStrideSeconds = usualStrideSeconds;
      gait.restSeconds = restSeconds;
      gait.longestRestSeconds = longestRestSeconds;
      return gait;
    }
  }

  Saved save() {
    return new Saved(
        direction,
        forthDegrees,
        backDegrees,
        midStride,
        swungWide,
        walking,
        stridesWaiting,
        strideSeconds,
        usualStrideSeconds,
        restSeconds,
        longestRestSeconds);
  }

  /**
   * Takes a reading and returns the steps that it completes.
   *
   * @param swingDps the rotation about the leg's axis
   * @param squaredDps the square of the whole rotation
   * @param seconds since the reading before
   */
  int count(double swingDps, double squaredDps, double seconds) {
    double sampleSeconds = Math.min(seconds, LONGEST_SAMPLE_SECONDS);
    strideSeconds += seconds;
    restSeconds = squaredDps < REST_DPS * REST_DPS ? restSeconds + sampleSeconds : 0;
    longestRestSeconds = Math.max(longestRestSeconds, restSeconds);
    if (strideSeconds > LONGEST_STRIDE_SECONDS || restSeconds > LONGEST_REST_SECONDS) {
      stop();
    }
    forthDegrees = Math.max(0, forthDegrees + swingDps * sampleSeconds);
    backDegrees = Math.max(0, backDegrees - swingDps * sampleSeconds);
    swungWide |= (direction > 0 ? forthDegrees : backDegrees) >= WALKING_SWING_DEGREES;
    if (direction <= 0 && forthDegrees >= LEAST_SWING_DEGREES) {
      direction = 1;
      backDegrees = 0;
    } else if (direction >= 0 && backDegrees >= LEAST_SWING_DEGREES) {
      direction = -1;
      forthDegrees = 0;
    } else {
      return 0;
    }
    midStride = !midStride;
    return midStride ? 0 : 2 * endStride();
  }

  /** Returns the strides to count now. */
  private int endStride() {
    boolean tooQuick = strideSeconds < SHORTEST_STRIDE_SECONDS;
    if (walking && tooQuick) {
      return 0;
    }
    int strides = 0;
    if (walking) {
      strides = 1 + hiddenStrides();
      usualStrideSeconds += PACE_WEIGHT * (strideSeconds - usualStrideSeconds);
    } else {
      stridesWaiting = tooQuick ? 1 : Math.min(stridesWaiting + 1, MOST_STRIDES_WAITING);
      walking = swungWide && stridesWaiting >= STRIDES_TO_A_WALK;
      strides = walking ? stridesWaiting : 0;
      usualStrideSeconds = strideSeconds;
    }
    strideSeconds = 0;
    longestRestSeconds = 0;
    return strides;
  }

  /** Strides that showed no swing: turning on the spot, in lost frames, or between two frames. */
  private int hiddenStrides() {
    double stoodSeconds = Math.max(0, longestRestSeconds - STANCE_SHARE * usualStrideSeconds);
    return (int) Math.max(0, (strideSeconds - stoodSeconds) / usualStrideSeconds - OVERDUE_SHARE);
  }

  private void stop() {
    direction = 0;
    forthDegrees = 0;
    backDegrees = 0;
    midStride = false;
    swungWide = false;
    walking = false;
    stridesWaiting = 0;
    strideSeconds = 0;
    longestRestSeconds = 0;
  }
}
