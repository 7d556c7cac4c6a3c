package io.touchline.motion;

/**
 * The energy cost of running after Osgnach et al. (2010): speeding up on the flat costs as much as
 * a steady run up a slope.
 */
final class MetabolicPower {
  private static final double GRAVITY = 9.81;

  /** The factor for grass, against a treadmill. */
  private static final double GRASS = 1.29;

  /** Minetti et al. (2002) measured the cost up to this slope. The polynomial runs wild past it. */
  private static final double STEEPEST = 0.45;

  private MetabolicPower() {}

  static double joulesPerKgAndMetre(double accelerationMps2) {
    double slope = accelerationMps2 * (1 / GRAVITY);
    slope = slope > STEEPEST ? STEEPEST : slope < -STEEPEST ? -STEEPEST : slope;
    double uphill =
        ((((155.4 * slope - 30.4) * slope - 43.3) * slope + 46.3) * slope + 19.5) * slope + 3.6;
    return uphill * Math.sqrt(1 + slope * slope) * GRASS;
  }
}
