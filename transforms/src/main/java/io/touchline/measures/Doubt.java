package io.touchline.measures;

import static io.touchline.measures.Measure.CADENCE_SPM;
import static io.touchline.measures.Measure.LOAD_AU;
import static io.touchline.measures.Measure.STEPS;
import static io.touchline.measures.Measure.TILT_X_DEG;
import static io.touchline.measures.Measure.TILT_Y_DEG;
import static io.touchline.measures.Measure.TILT_Z_DEG;
import static io.touchline.measures.Quantity.SHAKEN_SECONDS;
import static io.touchline.measures.Quantity.TOO_FEW_FRAMES_SECONDS;
import static io.touchline.measures.Quantity.TOO_LITTLE_ROTATION_SECONDS;
import static io.touchline.measures.Quantity.TOO_STRONG_SECONDS;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/**
 * A reason why some measures cannot be true. A meter counts the seconds that show it; the measures
 * are then empty in each second, period and session for whose totals it holds.
 */
@SuppressWarnings("ImmutableEnumChecker") // Neither the tests nor the sets change.
public enum Doubt {
  ACCELERATION_UNIT(
      TOO_STRONG_SECONDS,
      often(SHAKEN_SECONDS, 0.1),
      EnumSet.of(STEPS, CADENCE_SPM, LOAD_AU, TILT_X_DEG, TILT_Y_DEG, TILT_Z_DEG),
      "Acceleration is too strong to be in g",
      "steps, load and tilt are left empty",
      "give its unit, as in --frameUnits=acceleration:m/s2"),
  ROTATION_UNIT(
      TOO_LITTLE_ROTATION_SECONDS,
      often(SHAKEN_SECONDS, 0.3),
      EnumSet.of(STEPS, CADENCE_SPM),
      "Rotation is too slow beside the acceleration to be in degrees a second",
      "steps are left empty",
      "give its unit, as in --frameUnits=rotation:rad/s"),
  LONE_ROTATION_UNIT(
      Quantity.SLOW_LONE_ROTATION_SECONDS,
      // Without acceleration, only a session that never turns faster tells a walk from swaying.
      (seconds, totals) ->
          seconds
                  >= Math.max(
                      Doubt.SURE_SECONDS, 20 * totals.get(Quantity.FAST_LONE_ROTATION_SECONDS))
              && totals.get(Quantity.STEPS) == 0,
      EnumSet.of(STEPS, CADENCE_SPM),
      "Rotation is too slow for a step in degrees a second",
      "steps are left empty",
      "give its unit, as in --frameUnits=rotation:rad/s"),
  TOO_FEW_FRAMES_FOR_STEPS(
      TOO_FEW_FRAMES_SECONDS,
      often(SHAKEN_SECONDS, 0.1),
      EnumSet.of(STEPS, CADENCE_SPM),
      "Frames are too few to count steps without a gyroscope",
      "steps are left empty",
      "record rotation too, or ten frames a second or more"),
  POSITIONS_IN_DEGREES(
      Quantity.LIKE_DEGREES_SECONDS,
      often(Quantity.MOVED_SECONDS, 0.9),
      ofMovement(),
      "Positions move too little to be in metres",
      "distance and speed are left empty",
      "if they are degrees, read them as latitude and longitude, as in --frameColumns=latitude:y,longitude:x"),
  POSITIONS_IN_FRACTIONS(
      Quantity.LIKE_FRACTIONS_SECONDS,
      // A player may wait on the centre spot, so it takes a minute to be sure.
      (seconds, totals) ->
          totals.get(Quantity.BEYOND_FRACTIONS_SECONDS) == 0
              && seconds >= Math.max(60, totals.get(Quantity.MOVED_SECONDS) / 3),
      ofMovement(),
      "Positions look like fractions of the pitch",
      "distance and speed are left empty",
      "multiply them by its length and width, since --frameUnits takes only lengths"),
  POSITION_UNIT(
      Quantity.TOO_FAST_SECONDS,
      often(Quantity.MOVED_SECONDS, 0.3),
      ofMovement(),
      "Positions move too fast to be in metres",
      "distance and speed are left empty",
      "give their unit, as in --frameUnits=position:mm or position:cm"),
  SPEED_UNIT(
      Quantity.SPEED_AT_ODDS_SECONDS,
      (seconds, totals) ->
          seconds >= Math.max(20, totals.get(Quantity.SPEED_COMPARED_SECONDS) * 2 / 3),
      ofMovement(),
      "The device's speed is at odds with its positions",
      "distance and speed are left empty",
      "give its unit, as in --frameUnits=speed:km/h, or leave its column out"),
  NO_TRACK(
      Quantity.FIXES,
      (fixes, totals) ->
          fixes >= 10
              && totals.get(Quantity.TRACKED_MILLIS) + totals.get(Quantity.MOVED_SECONDS) == 0,
      Set.of(),
      "Fixes are too far apart to be a track",
      "distance and speed are left empty",
      "record one every 15 s or less, or give the unit of the times, as in --frameUnits=time:ms"),
  CUT_BENDS(
      Quantity.LONG_STRAIGHT_LEG_MILLIS,
      (millis, totals) -> millis > Math.max(60_000, totals.get(Quantity.TRACKED_MILLIS) / 5),
      Set.of(),
      "Fixes are seconds apart, without the device's own distance or speed",
      "distance misses the bends between them, which in football can be a third of it",
      "export FIT or TCX rather than GPX, or record every second"),
  ROUNDED_FIXES(
      Quantity.ROUNDED_MICROMETRES,
      (rounded, totals) -> rounded > totals.get(Quantity.MICROMETRES) / 5,
      EnumSet.range(Measure.ACCELERATIONS, Measure.HIGH_POWER_M),
      "Latitudes and longitudes are rounded to about a metre",
      "accelerations and metabolic power are left empty, and at a fix a second top speed and zones too",
      "export them with six decimals or more");

  /** So many seconds of evidence cannot be chance. */
  public static final int SURE_SECONDS = 5;

  /** For each measure, the doubts that empty it. */
  private static final Doubt[][] BY_MEASURE =
      Arrays.stream(Measure.values()).map(Doubt::emptying).toArray(Doubt[][]::new);

  /** Weighs the evidence, of which there is some, against the other totals. */
  private interface Test {
    boolean holds(long evidence, Totals totals);
  }

  private final Quantity evidence;
  private final Test test;
  private final Set<Measure> emptied;
  private final String cause;
  private final String effect;
  private final String cure;

  Doubt(
      Quantity evidence,
      Test test,
      Set<Measure> emptied,
      String cause,
      String effect,
      String cure) {
    this.evidence = evidence;
    this.test = test;
    this.emptied = emptied;
    this.cause = cause;
    this.effect = effect;
    this.cure = cure;
  }

  public boolean holdsFor(Totals totals) {
    long found = totals.get(evidence);
    return found > 0 && test.holds(found, totals);
  }

  /** The sentence for the user, with one of the tags for which it holds. */
  public String text(String tag) {
    return cause + ", so " + effect + ", as for tag " + tag + "; " + cure + ".";
  }

  /** The sentence with which a whole file is refused. */
  public String refusal() {
    return cause + "; " + cure + ".";
  }

  /** Whether positions are in no known metres, so that they place nobody. */
  public static boolean holdsForPositions(Totals totals) {
    return POSITION_UNIT.holdsFor(totals)
        || POSITIONS_IN_DEGREES.holdsFor(totals)
        || POSITIONS_IN_FRACTIONS.holdsFor(totals);
  }

  @SuppressWarnings("EnumOrdinal") // This runs for every cell of every second.
  static boolean empties(Measure measure, Totals totals) {
    for (Doubt doubt : BY_MEASURE[measure.ordinal()]) {
      if (doubt.holdsFor(totals)) {
        return true;
      }
    }
    return false;
  }

  private static Doubt[] emptying(Measure measure) {
    return Arrays.stream(values())
        .filter(one -> one.emptied.contains(measure))
        .toArray(Doubt[]::new);
  }

  /** All that is worked out from positions. */
  private static Set<Measure> ofMovement() {
    Set<Measure> measures = EnumSet.range(Measure.DISTANCE_M, Measure.HIGH_POWER_M);
    measures.remove(Measure.DURATION_S);
    measures.addAll(EnumSet.range(Measure.HARDEST_1MIN_M, Measure.HARDEST_5MIN_M));
    measures.addAll(EnumSet.range(Measure.PERSONAL_HSR_M, Measure.PERSONAL_SPRINT_M));
    return measures;
  }

  /**
   * Holds if a share of some seconds is suspect; and {@link #SURE_SECONDS}, if it spans as many.
   */
  private static Test often(Quantity among, double share) {
    return (suspect, totals) ->
        suspect >= share * (double) totals.get(among)
            && suspect >= Math.min(SURE_SECONDS, Formulas.secondsSpanned(totals));
  }
}
