package io.touchline.tracks;

import static io.touchline.measures.Measure.DISTANCE_M;
import static io.touchline.measures.Measure.TOP_SPEED_MPS;
import static io.touchline.tracks.TrackedDay.frames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.touchline.measures.Doubt;
import io.touchline.measures.Totals;
import io.touchline.motion.Recording;
import io.touchline.motion.Second;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Positions that cannot be metres give no figures, and those that can are never doubted. */
class PositionUnitsTest {
  private static Recording.Script laps(double x, double y, double perMetre) {
    return (t, blank) ->
        blank.withPosition(
            x + perMetre * (50 + 20 * Math.cos(t / 8)), y + perMetre * (30 + 20 * Math.sin(t / 8)));
  }

  private static List<Doubt> doubts(Recording.Script script, int interval) {
    Totals totals = TrackedDay.of(frames(120, script, interval)).session().totals();
    List<Doubt> doubts = Stream.of(Doubt.values()).filter(doubt -> doubt.holdsFor(totals)).toList();
    assertThat(Double.isNaN(totals.value(DISTANCE_M))).isEqualTo(!doubts.isEmpty());
    assertThat(Double.isNaN(totals.value(TOP_SPEED_MPS))).isEqualTo(!doubts.isEmpty());
    return doubts;
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 250, 1000})
  void eachWrongUnitIsNamed(int interval) {
    assertThat(doubts(laps(12.35, 55.81, 1e-5), interval))
        .containsExactly(Doubt.POSITIONS_IN_DEGREES);
    assertThat(doubts(laps(0, 0, 0.01), interval)).containsExactly(Doubt.POSITIONS_IN_FRACTIONS);
    assertThat(doubts(laps(0, 0, 100), interval)).containsExactly(Doubt.POSITION_UNIT);
    assertThat(doubts(laps(0, 0, 1000), interval)).containsExactly(Doubt.POSITION_UNIT);
    assertThat(doubts((t, blank) -> laps(0, 0, 1).at(t, blank).withSpeed(2.5 * 3.6), interval))
        .containsExactly(Doubt.SPEED_UNIT);
  }

  @Test
  void aStrayFixAtTheEndOfASecondDoesNotEmptyIt() {
    Recording.Script sprint = (t, blank) -> blank.withPosition(8 * t + (isAt(t, 10.9) ? 9 : 0), 30);
    assertThat(secondsOf(sprint).subList(9, 13))
        .allSatisfy(second -> assertThat(second.value(DISTANCE_M)).isCloseTo(8, within(0.05)));

    Recording.Script walkWithGap =
        (t, blank) ->
            t > 9.95 && t < 10.75 ? blank : blank.withPosition(t + (isAt(t, 10.9) ? 17 : 0), 30);
    assertThat(secondsOf(walkWithGap).subList(9, 13))
        .allSatisfy(second -> assertThat(second.value(DISTANCE_M)).isCloseTo(1, within(0.05)));
  }

  private static boolean isAt(double seconds, double instant) {
    return Math.abs(seconds - instant) < 0.05;
  }

  private static List<Second> secondsOf(Recording.Script script) {
    return List.copyOf(TrackedDay.of(frames(20, script, 100)).seconds().values());
  }

  @Test
  void whatIsInDoubtGivesNoEffortsAndNoHeat() {
    Recording.Script kilometresAnHour =
        (t, blank) -> laps(0, 0, 1).at(t, blank).withSpeed(t > 60 && t < 70 ? 9 : 5);
    assertThat(TrackedDay.of(frames(120, kilometresAnHour, 100)).rolledUp().efforts()).isEmpty();
    assertThat(TrackedDay.of(frames(120, laps(12.35, 55.81, 1e-5), 100)).rolledUp().heatMaps())
        .allMatch(map -> map.cells().isEmpty());
  }

  @Test
  void fixesThatMakeNoTrackOrCutItsBendsAreToldOf() {
    Recording.Script line = (t, blank) -> TrackedDay.along(blank, 48.1, 11.5, 0, 3 * t);
    assertThat(heldFor(line, 20_000)).containsExactly(Doubt.NO_TRACK);
    assertThat(heldFor(line, 5000)).containsExactly(Doubt.CUT_BENDS);
    assertThat(heldFor(line, 1000)).isEmpty();
    assertThat(heldFor((t, blank) -> line.at(t, blank).withOdometer(3 * t), 5000)).isEmpty();
    assertThat(heldFor((t, blank) -> line.at(t, blank).withSpeed(3), 5000)).isEmpty();
  }

  private static Stream<Doubt> heldFor(Recording.Script script, int interval) {
    Totals totals = TrackedDay.of(frames(300, script, interval)).session().totals();
    return Stream.of(Doubt.values()).filter(doubt -> doubt.holdsFor(totals));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 100, 250, 1000})
  void soundPositionsAreNot(int interval) {
    Random random = new Random(1);
    assertThat(doubts((t, blank) -> laps(0, 0, 1).at(t, blank).withSpeed(2.5), interval)).isEmpty();
    assertThat(doubts(laps(653e3, 7.73e6, 1), interval)).isEmpty();
    assertThat(doubts(laps(2, 30, 0.05), interval)).as("a goalkeeper").isEmpty();
    assertThat(doubts((t, blank) -> blank.withPosition(0.5, 0.5), interval)).isEmpty();
    for (double noise : new double[] {0.002, 0.1}) {
      for (double x : new double[] {0, 12}) {
        assertThat(
                doubts(
                    (t, blank) ->
                        blank.withPosition(
                            x + noise * random.nextGaussian(), noise * random.nextGaussian()),
                    interval))
            .as("standing at %s with noise of %s", x, noise)
            .isEmpty();
      }
    }
  }
}
