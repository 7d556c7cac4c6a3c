package io.touchline.sessions;

import static io.touchline.motion.Recording.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.club.Period;
import io.touchline.club.Periods;
import io.touchline.club.Roster;
import io.touchline.measures.Thresholds;
import io.touchline.motion.Recording;
import io.touchline.motion.Seconds;
import io.touchline.motion.SliceMeter;
import io.touchline.steps.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded properties: neither cuts, nor order, nor running live changes a bit of any result. */
class SameResultsTest {
  static final Periods PERIODS =
      Periods.of(
          List.of(
              new Period("First", START + 3000, START + 20_000, null),
              new Period("Second", START + 20_000, START + 95_000, null),
              new Period("All", START, START + 999_000, null)));

  private static final SliceMeter METER = new SliceMeter(Thresholds.DEFAULT, Roster.EMPTY);

  @Test
  void cutsAndOrderChangeNothing() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Recording rough = Recording.rough(seed, 150);
      int longest = seed % 3 == 0 ? 9 : 1;
      List<Seconds> blocks = measure(rough.slices(() -> 1 + random.nextInt(longest)));
      assertThat(blocks.stream().flatMap(block -> block.rows().stream()).toList())
          .as("seed %d", seed)
          .isEqualTo(rough.seconds());
      Collections.shuffle(blocks, random);
      assertThat(DayFold.of(blocks, Thresholds.DEFAULT, PERIODS))
          .as("seed %d", seed)
          .isEqualTo(rough.summary(Thresholds.DEFAULT, Roster.EMPTY, PERIODS));
    }
  }

  @Test
  void theNewestLiveValuesAreTheReplaysInAnyOrderOfArrival() {
    int withdrawn = 0;
    int severalSessions = 0;
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Recording rough = Recording.rough(seed, 120);
      List<Seconds> blocks = measure(rough.liveSlices(random));
      Store store = new Store();
      blocks.forEach(store::putSeconds);
      for (int i = 0; seed % 3 > 0 && i < blocks.size(); i++) {
        Collections.swap(blocks, i, Math.min(blocks.size() - 1, i + random.nextInt(6)));
      }

      LiveDay day = LiveDay.dawn();
      List<HeatMap> settledHeat = new ArrayList<>();
      for (Seconds block : blocks) {
        assertThat(day.isRestartedBy(block)).isFalse();
        LiveDay.Update update = day.add(block, Thresholds.DEFAULT, PERIODS);
        day = update.day();
        settledHeat.addAll(update.settled().heatMaps());
        settledHeat = new ArrayList<>(HeatMap.merge(settledHeat));
        List<HeatMap> heat = new ArrayList<>(settledHeat);
        heat.addAll(update.provisional().heatMaps());
        for (Summary pass : List.of(update.settled(), update.provisional())) {
          store.put(
              new Summary(pass.sessions(), pass.periods(), pass.efforts(), HeatMap.merge(heat)));
          withdrawn += (int) pass.efforts().stream().filter(Effort::withdrawn).count();
        }
      }

      Store replay = new Store();
      Summary summary = rough.summary(Thresholds.DEFAULT, Roster.EMPTY, PERIODS);
      replay.put(summary);
      rough.measured(Thresholds.DEFAULT, Roster.EMPTY).forEach(replay::putSeconds);
      assertThat(store.visible()).as("seed %d", seed).containsExactlyEntriesOf(replay.visible());
      assertThat(day.waiting()).hasSizeLessThanOrEqualTo(2);
      assertThat(day.unconfirmed()).hasSizeLessThanOrEqualTo(4);
      severalSessions += summary.sessions().size() > 1 ? 1 : 0;
    }
    assertThat(withdrawn).as("efforts withdrawn").isPositive();
    assertThat(severalSessions).as("days with several sessions").isPositive();
  }

  static List<Seconds> measure(List<Slice> slices) {
    return new ArrayList<>(slices.stream().map(METER::measure).toList());
  }
}
