package io.touchline.tracks;

import static io.touchline.measures.Measure.ACCELERATIONS;
import static io.touchline.measures.Measure.DISTANCE_M;
import static io.touchline.measures.Measure.GAPS;
import static io.touchline.measures.Measure.HSR_M;
import static io.touchline.measures.Measure.METABOLIC_POWER_WKG;
import static io.touchline.measures.Measure.SPRINTS;
import static io.touchline.measures.Measure.TOP_SPEED_MPS;
import static io.touchline.measures.Measure.TRACKED_S;
import static io.touchline.motion.Recording.running;
import static io.touchline.tracks.TrackedDay.frames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.touchline.club.Pitches;
import io.touchline.frames.Frame;
import io.touchline.measures.Doubt;
import io.touchline.measures.Quantity;
import io.touchline.motion.Recording;
import io.touchline.sessions.Session;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fixes as receivers give them: seldom, repeated, drifting, and with a speed of their own. */
class FixRateTest {
  private static final int[] SMART = {1000, 5000, 2000, 15_000, 1000, 6000};

  private static Frame north(Frame blank, double metres) {
    return TrackedDay.along(blank, 48.1, 11.5, 0, metres);
  }

  private static Session session(List<Frame> frames) {
    return TrackedDay.alsoLive(frames, Pitches.NONE).session();
  }

  @Test
  void aFixASecondCarriesSpeedsButNoAccelerations() {
    Session session =
        session(frames(60, (t, blank) -> north(blank, 7.5 * t), 900, 1100, 400, 1100, 1000));
    assertThat(session.value(DISTANCE_M)).isCloseTo(450, within(8.0));
    assertThat(session.value(HSR_M)).isEqualTo(session.value(DISTANCE_M));
    assertThat(session.value(TOP_SPEED_MPS)).isCloseTo(7.5, within(0.01));
    assertThat(session.value(ACCELERATIONS)).isNaN();
    assertThat(session.value(METABOLIC_POWER_WKG)).isNaN();
    assertThat(session(frames(60, (t, blank) -> north(blank, 7.5 * t), 1000)).value(SPRINTS))
        .isEqualTo(1);
  }

  @Test
  void irregularFixesAreATrackButAPauseIsNot() {
    Session session =
        session(frames(300, (t, blank) -> t > 60 && t < 90 ? null : north(blank, 3 * t), SMART));
    assertThat(session.value(DISTANCE_M)).isCloseTo(3 * 270, within(0.3));
    assertThat(session.value(TRACKED_S)).isEqualTo(270);
    assertThat(session.value(GAPS)).isEqualTo(1);
    assertThat(List.of(TOP_SPEED_MPS, HSR_M, SPRINTS, ACCELERATIONS))
        .allMatch(measure -> Double.isNaN(session.value(measure)));
  }

  @Test
  void rowsWithoutAFixBetweenThemChangeNothing() {
    var rows =
        frames(
            100, (t, blank) -> t % 5 == 0 ? north(blank, 3 * t) : blank.withHeartRate(150), 1000);
    assertThat(session(rows).value(DISTANCE_M)).isCloseTo(300, within(0.1));
  }

  @Test
  void theDevicesSpeedMakesUpForTheBendsThatSeldomFixesCut() {
    Recording.Script laps =
        (t, blank) ->
            blank.withPosition(20 + 8 * Math.cos(t / 2), 8 * Math.sin(t / 2)).withSpeed(4);
    Session session = session(frames(300, laps, SMART));
    assertThat(session.value(DISTANCE_M)).isCloseTo(1200, withinPercentage(1));
    assertThat(session.value(TOP_SPEED_MPS)).isEqualTo(4);
  }

  @Test
  void anOdometerGivesTheWayBetweenSeldomFixesUnlessItIsStuckOrCountsKilometres() {
    Recording.Script shuttles = (t, blank) -> north(blank, Math.abs(3 * t % 20 - 10));
    assertThat(
            session(frames(300, (t, blank) -> shuttles.at(t, blank).withOdometer(3 * t), SMART))
                .value(DISTANCE_M))
        .isCloseTo(900, within(0.1));
    for (double perSecond : new double[] {0, 0.003, 300}) {
      var run = frames(300, (t, blank) -> north(blank, 3 * t).withOdometer(perSecond * t), SMART);
      assertThat(session(run).value(DISTANCE_M)).isCloseTo(900, within(0.3));
    }
  }

  @ParameterizedTest
  @CsvSource({"0.5,1", "1.5,6", "3,10"})
  void anOdometerThatGoesUpInStepsAddsNoDistanceAndNoSprint(double mps, double step) {
    Recording.Script steady =
        (t, blank) -> north(blank, mps * t).withOdometer(step * Math.floor(mps * t / step));
    Session session = session(frames(300, steady, 1000));
    assertThat(session.value(DISTANCE_M)).isCloseTo(300 * mps, within(0.5));
    assertThat(session.value(TOP_SPEED_MPS)).isCloseTo(mps, within(0.05));
  }

  @Test
  void speedsAreTheDevicesOwnWhereItGivesThem() {
    Recording.Script wavering = (t, blank) -> north(blank, 5 * t + 0.5 * Math.sin(2 * t));
    assertThat(session(frames(60, wavering, 100)).value(HSR_M)).isGreaterThan(50);
    Session session =
        session(frames(60, (t, blank) -> wavering.at(t, blank).withSpeed(t == 30 ? 90 : 5), 100));
    assertThat(session.value(DISTANCE_M)).isCloseTo(300, within(1.0));
    assertThat(session.value(HSR_M)).isLessThan(10);
    assertThat(
            session(frames(60, (t, blank) -> wavering.at(t, blank).withSpeed(5), 100))
                .value(TOP_SPEED_MPS))
        .isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1000, 5000})
  void theDriftOfAStandingPlayerIsNoDistance(int interval) {
    assertThat(
            session(frames(100, (t, blank) -> north(blank, Math.sin(t / 6)), interval))
                .value(DISTANCE_M))
        .isZero();
    var farther = frames(100, (t, blank) -> north(blank, 0.7 * Math.sin(t)).withSpeed(0), interval);
    assertThat(session(farther).value(DISTANCE_M)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"100,1000", "10,100", "40,200", "100,5000"})
  void aFixThatIsRepeatedUntilTheNextCountsOnce(int interval, int hold) {
    Session session =
        session(frames(60, running(t -> 4e-3 * (Math.round(t * 1000) / hold * hold)), interval));
    assertThat(session.value(DISTANCE_M)).isBetween(239.5 - 4e-3 * hold, 240.5);
    if (hold <= 1000) {
      assertThat(session.value(TOP_SPEED_MPS)).isCloseTo(4, within(0.2));
    }
  }

  @Test
  void positionsThatAreOnlyRoundedAreNotTakenForCopies() {
    Session session =
        session(
            frames(
                100,
                (t, blank) -> north(blank, 0.15 * Math.round((t + 4 * Math.sin(t / 4)) / 0.15)),
                100));
    assertThat(session.value(TRACKED_S)).isEqualTo(100);
    assertThat(session.value(ACCELERATIONS)).isZero();
  }

  /** On a circle of 25 m, rounded as a file with so many decimals has it. */
  private static Frame onCircle(Frame blank, double metres, int decimals) {
    return rounded(TrackedDay.along(blank, 48.1, 11.5, Math.toDegrees(metres / 25), 25), decimals);
  }

  private static Frame rounded(Frame frame, int decimals) {
    Frame.Fix fix = frame.fix();
    double scale = Math.pow(10, decimals);
    return frame.withFix(
        Math.round(fix.latitude() * scale) / scale, Math.round(fix.longitude() * scale) / scale);
  }

  @ParameterizedTest
  @CsvSource({"1,100,5", "2,100,2", "2,200,2", "5,100,1", "5,40,1"})
  void degreesWithFiveDecimalsKeepTheirDistanceAndCarryNoAccelerations(
      double mps, int interval, double percent) {
    Session session = session(frames(160, (t, blank) -> onCircle(blank, mps * t, 5), interval));
    assertThat(session.value(DISTANCE_M)).isCloseTo(160 * mps, withinPercentage(percent));
    assertThat(session.value(TRACKED_S)).isCloseTo(160, within(0.01));
    assertThat(session.value(HSR_M)).isZero();
    assertThat(session.value(ACCELERATIONS)).isNaN();
    assertThat(session.value(METABOLIC_POWER_WKG)).isNaN();
    assertThat(Doubt.ROUNDED_FIXES.holdsFor(session.totals())).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1,3", "1.3,2", "2,2", "5,1"})
  void fiveDecimalsOnceASecondDoNotZigzagAndCarryNoSpeeds(double mps, double percent) {
    Session session = session(frames(300, (t, blank) -> onCircle(blank, mps * t, 5), 1000));
    assertThat(session.value(DISTANCE_M)).isCloseTo(300 * mps, withinPercentage(percent));
    assertThat(List.of(TOP_SPEED_MPS, HSR_M, SPRINTS))
        .allMatch(measure -> Double.isNaN(session.value(measure)));
    assertThat(Doubt.ROUNDED_FIXES.holdsFor(session.totals())).isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {2.5, 4})
  void fiveDecimalsOnceASecondKeepTheLegAfterATurn(double mps) {
    Recording.Script shuttles = (t, blank) -> rounded(north(blank, Math.abs(mps * t % 40 - 20)), 5);
    assertThat(session(frames(160, shuttles, 1000)).value(DISTANCE_M))
        .isCloseTo(160 * mps, withinPercentage(2));
  }

  @ParameterizedTest
  @ValueSource(ints = {333, 400, 500, 600})
  void sparseFixesKeepTheLengthOfTightBends(int interval) {
    Recording.Script tight =
        (t, blank) -> blank.withPosition(9 + 2 * Math.cos(1.5 * t), 2 * Math.sin(1.5 * t));
    assertThat(session(frames(120, tight, interval)).value(DISTANCE_M))
        .isCloseTo(360, withinPercentage(1));
  }

  @Test
  void aSixthDecimalIsEnoughForAllMeasuresThoughSomeFixesAreRound() {
    Session session = session(frames(160, (t, blank) -> onCircle(blank, 2 * t, 6), 100));
    assertThat(session.value(DISTANCE_M)).isCloseTo(320, withinPercentage(0.2));
    assertThat(session.totals().get(Quantity.ROUNDED_MICROMETRES)).isZero();
    assertThat(session.value(ACCELERATIONS)).isZero();
  }

  @Test
  void atTwoFixesASecondTurningIsNotTakenForNoiseButNoiseIs() {
    // Shuttles of 5 m, with a turn every 2.5 s.
    Recording.Script shuttles = running(t -> 2.5 * Math.cos(Math.PI * t / 2.5));
    assertThat(session(frames(100, shuttles, 500)).value(DISTANCE_M))
        .isCloseTo(200, withinPercentage(2));
    Random random = new Random(1);
    Recording.Script standing =
        (t, blank) ->
            blank.withPosition(9 + 0.1 * random.nextGaussian(), 0.1 * random.nextGaussian());
    assertThat(session(frames(300, standing, 500)).value(DISTANCE_M)).isLessThan(3);
  }

  @Test
  void aPlayerWhoStandsQuiteStillHoldsNoFix() {
    Session session = session(frames(20, running(t -> 3 * Math.max(0, Math.min(5, t - 5))), 100));
    assertThat(session.value(TRACKED_S)).isEqualTo(20);
    assertThat(session.value(ACCELERATIONS)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 40, 100, 250})
  void aPositionThatSlidesOffAndBackIsNoSprint(int interval) {
    Recording.Script slid =
        (t, blank) -> blank.withPosition(1 + 4 * t, 5 + 20 * Math.max(0, 1.5 - Math.abs(t - 15)));
    Session session = session(frames(30, slid, interval));
    assertThat(session.value(DISTANCE_M)).isBetween(106.0, 120.0);
    assertThat(session.value(TOP_SPEED_MPS)).isCloseTo(4, within(0.3));
    assertThat(session.value(SPRINTS)).isZero();
  }
}
