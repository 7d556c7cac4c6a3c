package io.touchline.sessions;

import io.touchline.measures.Quantity;
import io.touchline.measures.Thresholds;
import io.touchline.measures.Totals;
import io.touchline.motion.Second;

/** Counts the times that speed rose or fell fast enough for half a second. */
final class Accelerations {
  private static final int HELD_TICKS = 5;

  private static final Quantity[] COUNTS = {
    Quantity.ACCELERATIONS,
    Quantity.DECELERATIONS,
    Quantity.HARD_ACCELERATIONS,
    Quantity.HARD_DECELERATIONS
  };

  /**
   * In a checkpoint.
   *
   * @param ticks for how long each of {@link #COUNTS} has been held
   */
  record Saved(int speedMmps, int[] ticks) {
    static Saved none() {
      return new Saved(Second.UNTRACKED, new int[COUNTS.length]);
    }
  }

  private final long mmpsPerTick;
  private final long hardMmpsPerTick;
  private final int[] ticks;
  private int previousMmps;

  Accelerations(Thresholds thresholds, Saved saved) {
    mmpsPerTick = Math.round(thresholds.accelerationsMps2().get(0) * Second.TICK_MILLIS);
    hardMmpsPerTick = Math.round(thresholds.accelerationsMps2().get(1) * Second.TICK_MILLIS);
    ticks = saved.ticks.clone();
    previousMmps = saved.speedMmps;
  }

  void measure(Second second, Totals totals) {
    for (int speed : second.speedsMmps()) {
      boolean known = speed != Second.UNTRACKED && previousMmps != Second.UNTRACKED;
      int change = known ? speed - previousMmps : 0;
      previousMmps = speed;
      hold(0, change >= mmpsPerTick, totals);
      hold(1, -change >= mmpsPerTick, totals);
      hold(2, change >= hardMmpsPerTick, totals);
      hold(3, -change >= hardMmpsPerTick, totals);
    }
  }

  private void hold(int kind, boolean past, Totals totals) {
    if (!past) {
      ticks[kind] = 0;
    } else if (++ticks[kind] == HELD_TICKS) {
      totals.add(COUNTS[kind], 1);
    }
  }

  /** The next second does not follow on from the last. */
  void interrupt() {
    previousMmps = Second.UNTRACKED;
  }

  Saved save() {
    return new Saved(previousMmps, ticks.clone());
  }
}
