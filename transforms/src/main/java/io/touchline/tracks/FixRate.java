package io.touchline.tracks;

import io.touchline.coding.Stored;
import io.touchline.frames.Frames;
import io.touchline.frames.TrackLeg;

/**
 * Marks the fixes of one tag that cannot be smoothed: copies of a fix that is held until the next,
 * and fixes that come a second or more apart. Each of the latter is given its leg, the straight
 * line from the fix before. This looks only back, so a slice needs no wider margin for the slowest
 * watch.
 *
 * <p>A leg's distance and time count in the second of the fix that ends it. Its length is the
 * difference of the device's odometer, or else the straight line; from 1.5 s on, the mean of the
 * device's speeds at both ends serves if that gives more. Under 0.2 m/s is standing. Where an
 * odometer goes up in steps, the legs between them have their lines, and the next step counts for
 * that much less.
 */
@Stored
public final class FixRate {
  /** Between the half second of 2 Hz and the second of 1 Hz, with room for jitter. */
  private static final long SHORTEST_LEG_MILLIS = 700;

  /** Watches record at least every 15 s, and round their times. A longer silence is a pause. */
  private static final long LONGEST_LEG_MILLIS = 16_000;

  /** It takes this many intervals in a row to change the rate; fewer are lost fixes, or jitter. */
  private static final int INTERVALS_TO_CHANGE = 3;

  // From standing, a player gets no farther than this in one frame. So a longer step after equal
  // positions shows that they were copies.
  private static final double START_METRES = 0.25; // more than the sixth decimal of a degree
  private static final double START_MPS2 = 8;

  // A device that has given a new position in frame after frame only rounds them, unless the step
  // is far longer.
  private static final int CHANGES_OF_A_LIVELY_DEVICE = 5;
  private static final double LIVELY_START_METRES = 1.5;

  /** More than a step in the fifth decimal of both degrees. */
  private static final double ROUND_START_METRES = 1.6;

  /** Over two longer legs, bends take away more than rounding adds. */
  private static final long LONGEST_ZIGZAG_MILLIS = 3000;

  /** The first fix is taken as held for this long; if it was not, the track is bridged there. */
  private static final long FIRST_HOLD_MILLIS = 500;

  // How far an odometer may be behind the fixes, and how fast a player may run without getting
  // away.
  private static final double ODOMETER_LAG_METRES = 0.5;
  private static final double TURNING_MPS = 6;

  /** An odometer that is farther behind was stuck, and will not catch up. */
  private static final double MOST_AHEAD_METRES = 20;

  private enum Rate {
    UNKNOWN,
    FAST,
    SLOW
  }

  private Rate rate = Rate.UNKNOWN;
  private int otherIntervals;

  // The latest position, with the times of its first frame and its last.
  private double x;
  private double y;
  private long firstMillis;
  private long lastMillis;

  /** For how long the device holds a fix; 0 if it does not. */
  private long holdMillis;

  private int changesInARow;

  /** The time of the last fix that was no copy. */
  private long lastTakenMillis;

  // Where the next leg begins.
  private double fromX;
  private double fromY;
  private long fromMillis;
  private double fromSpeedMps;
  private double fromOdometerMetres;

  /** How much more the legs have had than the odometer has counted. */
  private double aheadMetres;

  private boolean round; // whether the latest position has at most five decimals

  // Where the last leg began, and how many legs in a row, up to 2, have begun at a round position.
  private double earlierX;
  private double earlierY;
  private long earlierMillis;
  private int roundStarts;

  /** Takes frames that follow all earlier ones. No leg is as long as the session gap. */
  public void mark(Frames frames, int from, int to, long sessionGapMillis) {
    long longestMillis = Math.min(LONGEST_LEG_MILLIS, sessionGapMillis - 1);
    for (int row = from; row < to; row++) {
      if (!frames.hasFix(row) || frames.isCharging(row)) {
        continue;
      }
      if (isCopy(frames, row)) {
        frames.takeOffTrack(row, null);
      } else {
        take(frames, row, longestMillis);
      }
      lastMillis = frames.timeMillis(row);
    }
  }

  /** Begins no leg at the last fix, since the tag has been on another field since. */
  public void interrupt() {
    fromMillis = 0;
  }

  private boolean isCopy(Frames frames, int row) {
    long millis = frames.timeMillis(row);
    double dx = frames.xMetres(row) - x;
    double dy = frames.yMetres(row) - y;
    if (dx == 0 && dy == 0) {
      // Held for much longer than usual, it is the same place measured again.
      long longest = Math.min(holdMillis * 5 / 2, LONGEST_LEG_MILLIS - 1000);
      return millis - fromMillis < (rate == Rate.UNKNOWN ? FIRST_HOLD_MILLIS : longest);
    }
    if (lastMillis == firstMillis) {
      holdMillis = 0;
      changesInARow = Math.min(changesInARow + 1, CHANGES_OF_A_LIVELY_DEVICE);
    } else {
      endHold(millis, Math.hypot(dx, dy), round && frames.isRound(row));
    }
    x = frames.xMetres(row);
    y = frames.yMetres(row);
    round = frames.isRound(row);
    firstMillis = millis;
    return false;
  }

  /** Takes the step that follows equal positions. */
  private void endHold(long millis, double metres, boolean rounded) {
    long held = millis - firstMillis;
    double seconds = (millis - lastMillis) / 1e3;
    boolean lively = changesInARow == CHANGES_OF_A_LIVELY_DEVICE;
    changesInARow = lively ? changesInARow : 0;
    double start =
        (rounded ? ROUND_START_METRES : lively ? LIVELY_START_METRES : START_METRES)
            + START_MPS2 * seconds * seconds / 2;
    if (holdMillis > 0) {
      holdMillis = Math.min(held, holdMillis * 3);
      rate = holdMillis >= SHORTEST_LEG_MILLIS ? Rate.SLOW : rate;
    } else if (metres > start && held <= LONGEST_LEG_MILLIS) {
      holdMillis = held;
    }
  }

  private void take(Frames frames, int row, long longestMillis) {
    long millis = frames.timeMillis(row) - fromMillis;
    if (millis <= longestMillis) {
      follow(
          frames.timeMillis(row) - lastTakenMillis < SHORTEST_LEG_MILLIS ? Rate.FAST : Rate.SLOW);
    }
    lastTakenMillis = frames.timeMillis(row);
    if (rate == Rate.SLOW) {
      if (millis < SHORTEST_LEG_MILLIS) {
        frames.takeOffTrack(row, null); // The next leg spans it.
        return;
      }
      frames.takeOffTrack(row, millis <= longestMillis ? legTo(frames, row, millis) : null);
    }
    earlierX = fromX;
    earlierY = fromY;
    earlierMillis = fromMillis;
    roundStarts = round ? Math.min(2, roundStarts + 1) : 0;
    fromX = x;
    fromY = y;
    fromMillis = frames.timeMillis(row);
    fromSpeedMps = frames.speedMps(row);
    fromOdometerMetres = frames.odometerMetres(row);
  }

  private TrackLeg legTo(Frames frames, int row, long millis) {
    double straight = straightMetres(millis);
    double advance = frames.odometerMetres(row) - fromOdometerMetres;
    // An odometer that goes up in steps makes up for legs that have already had their line.
    double counted = advance - Math.min(aheadMetres, Math.max(0, advance - straight));
    // The odometer has followed the bends, unless it is stuck, was reset or does not count metres.
    boolean believed =
        counted >= straight / 2 - ODOMETER_LAG_METRES
            && counted > 0
            && counted <= 2 * straight + TURNING_MPS * millis / 1000;
    double taken =
        believed ? counted : straight < TrackLeg.DRIFT_MPS * millis / 1000 ? 0 : straight;
    aheadMetres =
        advance >= 0 ? Math.max(0, Math.min(MOST_AHEAD_METRES, aheadMetres + taken - advance)) : 0;
    return new TrackLeg(
        millis, believed ? counted : straight, believed, (fromSpeedMps + frames.speedMps(row)) / 2);
  }

  /**
   * At a walk, rounded fixes zigzag from one round position to the next. The line over two legs
   * takes that out; at a run there is little of it, and that line would cut the bends. A fix that
   * lies farther from its place on that line than rounding can put it is a real turn.
   */
  private double straightMetres(long millis) {
    long bothMillis = fromMillis + millis - earlierMillis;
    if (round && roundStarts >= 2 && bothMillis <= LONGEST_ZIGZAG_MILLIS) {
      double legX = (x - earlierX) * millis / bothMillis;
      double legY = (y - earlierY) * millis / bothMillis;
      double metres = Math.hypot(legX, legY);
      double aside = Math.hypot(x - legX - fromX, y - legY - fromY);
      if (metres < ROUND_START_METRES && aside < ROUND_START_METRES) {
        return metres;
      }
    }
    return Math.hypot(x - fromX, y - fromY);
  }

  private void follow(Rate seen) {
    otherIntervals = seen == rate ? 0 : otherIntervals + 1;
    if (rate == Rate.UNKNOWN || otherIntervals == INTERVALS_TO_CHANGE) {
      rate = seen;
      otherIntervals = 0;
    }
  }
}
