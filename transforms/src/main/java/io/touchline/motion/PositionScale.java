package io.touchline.motion;

import io.touchline.frames.Frames;
import io.touchline.frames.TrackLeg;
import io.touchline.measures.Quantity;
import io.touchline.measures.Totals;

/**
 * Marks the seconds whose positions do not move as metres would, or whose device's speed is at odds
 * with them. No single second proves anything: a {@code Doubt} weighs a session's.
 */
final class PositionScale {
  /** A sprint in degrees is slower, and the jitter of a standing tag in metres faster. */
  private static final double DEGREES_MPS = 0.0005;

  // A walk and a sprint, in lengths of a pitch a second.
  private static final double SLOWEST_FRACTION = 0.004;
  private static final double FASTEST_FRACTION = 0.25;

  /** A pitch in fractions, from a corner or from the centre, with its surroundings. */
  private static final double UNIT_SQUARE = 1.2;

  private PositionScale() {}

  /** Looks at rows {@code from} up to, not including, {@code to}: all of one second. */
  static void measure(Frames frames, int from, int to, Totals totals) {
    int first = from;
    int last = to - 1;
    while (first <= last && !frames.isOnTrack(first)) {
      first++;
    }
    while (last > first && !frames.isOnTrack(last)) {
      last--;
    }
    for (int row = from; row < to; row++) {
      TrackLeg leg = frames.leg(row);
      if (leg != null) {
        mark(frames, row, row, leg, totals);
        return;
      }
    }
    if (first < last) {
      // From the frame before, since a fix that is held for a second changes only there.
      long millis = frames.timeMillis(first);
      boolean before =
          first > 0 && frames.isOnTrack(first - 1) && millis - frames.timeMillis(first - 1) <= 1000;
      int start = before ? first - 1 : first;
      TrackLeg way =
          new TrackLeg(
              frames.timeMillis(last) - frames.timeMillis(start),
              distance(frames, start, last),
              false,
              (frames.speedMps(start) + frames.speedMps(last)) / 2);
      mark(frames, start, last, way, totals);
    }
  }

  private static void mark(Frames frames, int first, int last, TrackLeg way, Totals totals) {
    double mps = way.meanMps();
    if (mps >= 1
        && mps <= Fixes.FASTEST_MPS
        && !Double.isNaN(way.deviceMps())
        && way.millis() <= 3000) {
      double ratio = way.deviceMps() / mps;
      totals.set(Quantity.SPEED_COMPARED_SECONDS, 1);
      totals.set(Quantity.SPEED_AT_ODDS_SECONDS, ratio > 1.7 || ratio < 0.4 ? 1 : 0);
    }
    if (mps == 0 || frames.isFromSatellites(last)) {
      return;
    }
    totals.set(Quantity.MOVED_SECONDS, 1);
    double x = Math.abs(frames.xMetres(last));
    double y = Math.abs(frames.yMetres(last));
    if (Math.max(x, y) > UNIT_SQUARE) {
      totals.set(Quantity.BEYOND_FRACTIONS_SECONDS, 1);
    } else if (mps > SLOWEST_FRACTION
        && mps < Math.min(FASTEST_FRACTION, Math.max(x, y) / 5) // not jitter about the origin
        && walked(frames, first, last) < 1.25 * way.metres()) {
      totals.set(Quantity.LIKE_FRACTIONS_SECONDS, 1);
    }
    if (mps < DEGREES_MPS && Math.max(x, y) <= 180 && walked(frames, first, last) < DEGREES_MPS) {
      totals.set(Quantity.LIKE_DEGREES_SECONDS, 1);
    } else if (way.metres() > Fixes.reachMetres(way.millis())
        && !mayBeOneJump(frames, first, last, way)) {
      totals.set(Quantity.TOO_FAST_SECONDS, 1);
    }
  }

  /** The length of the steps between the fixes, which noise makes far longer than the way. */
  private static double walked(Frames frames, int first, int last) {
    double metres = 0;
    for (int from = first, row = first + 1; row <= last; row++) {
      if (frames.isOnTrack(row)) {
        metres += distance(frames, from, row);
        from = row;
      }
    }
    return metres;
  }

  /**
   * Whether one stray fix would explain the way. Of a step or two that cannot be told, so those
   * count only if they fill most of the second, as sparse fixes do.
   */
  private static boolean mayBeOneJump(Frames frames, int first, int last, TrackLeg way) {
    int steps = 0;
    double longest = 0;
    for (int from = first, row = first + 1; row <= last; row++) {
      if (frames.isOnTrack(row)) {
        steps++;
        longest = Math.max(longest, distance(frames, from, row));
        from = row;
      }
    }
    return steps > 2
        ? way.metres() - longest <= Fixes.reachMetres(way.millis())
        : way.millis() < 500;
  }

  private static double distance(Frames frames, int from, int to) {
    double dx = frames.xMetres(to) - frames.xMetres(from);
    double dy = frames.yMetres(to) - frames.yMetres(from);
    return Math.sqrt(dx * dx + dy * dy);
  }
}
