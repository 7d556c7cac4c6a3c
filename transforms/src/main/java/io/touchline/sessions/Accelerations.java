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

  private final long[] mmpsPerTick = new long[2];
  private final int[] ticks;
  private int previousMmps;

  Accelerations(Thresholds thresholds, Saved saved) {
    for (int i = 0; i < mmpsPerTick.length; i++) {
      mmpsPerTick[i] = Math.round(thresholds.accelerationsMps2().get(i) * Second.TICK_MILLIS);
    }
    ticks = saved.ticks.clone();
    previousMmps = saved.speedMmps;
  }

  void measure(Second second, Totals totals) {
    for (int speed : second.speedsMmps()) {
      boolean known = speed != Second.UNTRACKED && previousMmps != Second.UNTRACKED;
      int change = known ? speed - previousMmps : 0;
      previousMmps = speed;
      for (int i = 0; i < COUNTS.length; i++) {
        ticks[i] = (i % 2 == 0 ? change : -change) >= mmpsPerTick[i / 2] ? ticks[i] + 1 : 0;
        if (ticks[i] == HELD_TICKS) {
          totals.add(COUNTS[i], 1);
        }
      }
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
