package io.touchline.simulation;

/**
 * What a sensor on the shin feels: a pendulum under a knee that bounces, and the blow of each
 * landing. Its axes are forward, up the shin, and to the right.
 */
final class Leg {
  private static final int PHASES = 256;
  private static final double BELOW_KNEE_METRES = 0.22;
  private static final double GRAVITY_MPS2 = 9.81;
  private static final double SLOWEST_STEP_MPS = 0.25;

  // The shin's rate of turn at sixteen even phases of a stride, from the foot's landing. Walking,
  // it turns back slowly over the planted foot and swings forward fast; running is more even.
  private static final Stride WALK =
      Stride.of(-3, -4, -2, -1.2, -1, -1.2, -1.8, -3, -5, -6, -2, 5, 8, 9, 7.5, 1.7);
  private static final Stride RUN =
      Stride.of(-4, -6, -4.5, -3.5, -4, -5.5, -5.5, -4, -1, 3, 6.5, 8.5, 9, 8, 4, -1);

  final double[] accelerationG = new double[3];
  final double[] rotationDps = new double[3];

  /** A stride at one phase, for a swing of one radian and one stride a second. */
  private record Phase(double angle, double rate, double change, double bounce, double blow) {}

  private record Stride(Phase[] phases) {
    static Stride of(double... knots) {
      double[] rates = new double[PHASES];
      double[] angles = new double[PHASES];
      double angle = 0;
      double lowest = 0;
      double highest = 0;
      for (int i = 0; i < PHASES; i++) {
        rates[i] = curve(knots, (double) i * knots.length / PHASES);
        angle += rates[i] / PHASES;
        angles[i] = angle;
        lowest = Math.min(lowest, angle);
        highest = Math.max(highest, angle);
      }
      double range = highest - lowest;
      Phase[] phases = new Phase[PHASES];
      for (int i = 0; i < PHASES; i++) {
        double phase = (double) i / PHASES;
        phases[i] =
            new Phase(
                (angles[i] - highest) / range + 0.27,
                rates[i] / range,
                (rates[(i + 1) % PHASES] - rates[i]) * PHASES / range,
                StrictMath.sin(4 * Math.PI * phase),
                StrictMath.exp(-30 * phase) * StrictMath.sin(50 * phase));
      }
      return new Stride(phases);
    }

    /** A closed quadratic B-spline. The knots add up to 0, so the leg ends where it began. */
    private static double curve(double[] knots, double at) {
      int i = (int) (at + 0.5);
      double t = at + 0.5 - i;
      double before = knots[(i + knots.length - 1) % knots.length];
      double after = knots[(i + 1) % knots.length];
      return before * (1 - t) * (1 - t) / 2
          + knots[i % knots.length] * (0.5 + t * (1 - t))
          + after * t * t / 2;
    }
  }

  /** About 110 steps a minute at a walk, 170 at a jog and 270 in a sprint. */
  static double strideHz(double speedMps) {
    if (speedMps < SLOWEST_STEP_MPS) {
      return 0;
    }
    double walking = 0.55 + 0.28 * speedMps;
    double running = 1.25 + 0.03 * speedMps + 0.009 * speedMps * speedMps;
    return mix(walking, running, running(speedMps));
  }

  void follow(Body body) {
    double speedMps = body.speedMps();
    double hz = body.strideHz();
    double running = running(speedMps);
    int at = (int) ((long) (body.strides() * PHASES) % PHASES);
    Phase walk = WALK.phases[at];
    Phase run = RUN.phases[at];
    // 70° at a walk, 130° in a sprint.
    double swing = 2.7 * speedMps / (speedMps + 1.6);
    double angle = swing * mix(walk.angle, run.angle, running);
    double rate = swing * hz * mix(walk.rate, run.rate, running);
    double change = swing * hz * hz * mix(walk.change, run.change, running);
    double upG = 1 + mix(0.15 * speedMps, 0.9, running) * run.bounce;
    double blowG = hz == 0 ? 0 : (1 + 0.4 * speedMps) * speedMps * run.blow;
    // Series that are within 2% over the shin's range, and the same on every machine.
    double square = angle * angle;
    double sine = angle * (1 - square / 6 * (1 - square / 20));
    double cosine = 1 - square / 2 * (1 - square / 12 * (1 - square / 30));
    accelerationG[0] = upG * sine + BELOW_KNEE_METRES * change / GRAVITY_MPS2 - 0.6 * blowG;
    accelerationG[1] = upG * cosine + BELOW_KNEE_METRES * rate * rate / GRAVITY_MPS2 + blowG;
    accelerationG[2] = 0.2 * (upG - 1) + 0.25 * blowG;
    double turnDps = body.turnDps();
    rotationDps[0] = turnDps * sine + 30 * swing * hz * run.bounce;
    rotationDps[1] = turnDps * cosine + 3 * change / (hz + 1) + 40 * blowG;
    rotationDps[2] = Math.toDegrees(rate) - 25 * blowG;
  }

  /** From 0 at a walk to 1 at a run. */
  private static double running(double speedMps) {
    return Math.max(0, Math.min(1, (speedMps - 1.8) / 0.6));
  }

  private static double mix(double from, double to, double share) {
    return from + (to - from) * share;
  }
}
