package io.touchline.sessions;

import io.touchline.measures.Quantity;
import io.touchline.measures.Totals;

/** The distance of the last five minutes, for finding the hardest ones. */
final class RecentDistance {
  private static final int KEPT_SECONDS = 301;

  /** A ring of the distance up to the end of each second. */
  private final long[] micrometres;

  RecentDistance() {
    this(new long[KEPT_SECONDS]);
  }

  RecentDistance(long[] saved) {
    micrometres = saved.clone();
  }

  /** Notes a second's distance, and gives it that of the windows that end with it. */
  void measure(long previousSecond, long second, Totals totals) {
    long total = micrometres[slot(previousSecond)];
    for (long silent = second - 1;
        silent > previousSecond && silent > second - KEPT_SECONDS;
        silent--) {
      micrometres[slot(silent)] = total;
    }
    total += totals.get(Quantity.MICROMETRES);
    micrometres[slot(second)] = total;
    totals.set(Quantity.HARDEST_1MIN_MICROMETRES, total - micrometres[slot(second - 60)]);
    totals.set(Quantity.HARDEST_3MIN_MICROMETRES, total - micrometres[slot(second - 180)]);
    totals.set(Quantity.HARDEST_5MIN_MICROMETRES, total - micrometres[slot(second - 300)]);
  }

  long[] save() {
    return micrometres.clone();
  }

  private static int slot(long second) {
    return Math.floorMod(second, KEPT_SECONDS);
  }
}
