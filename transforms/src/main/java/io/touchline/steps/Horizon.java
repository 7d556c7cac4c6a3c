package io.touchline.steps;

import io.touchline.frames.Frames;
import java.util.Arrays;

/**
 * How far a live tag has moved: frames up to this time of its clock have had their turn. Each frame
 * moves it once the reorder window has passed since its arrival.
 */
final class Horizon {
  /**
   * @param moves pairs of a time of arrival and the horizon after it, both rising
   */
  record Memory(long millis, long[] moves, long lastOffsetMillis, long offsetBeforeMillis) {
    static final Memory NEW = new Memory(0, new long[0], 0, 0);
  }

  private final long reorderMillis;
  private long millis;
  private long[] moves;
  private int next;
  private int end;
  private long lastOffsetMillis;
  private long offsetBeforeMillis;

  Horizon(Memory memory, long reorderMillis) {
    this.reorderMillis = reorderMillis;
    millis = memory.millis();
    moves = memory.moves().clone();
    end = moves.length;
    lastOffsetMillis = memory.lastOffsetMillis();
    offsetBeforeMillis = memory.offsetBeforeMillis();
  }

  long millis() {
    return millis;
  }

  /** Notes a frame that begins to wait at a time of arrival. */
  void expect(Frames frames, int row, long arrivalMillis) {
    // A clock that is a few seconds ahead for one frame must not make those behind it late.
    long usualOffset = Math.min(lastOffsetMillis, offsetBeforeMillis);
    long likely = frames.serverMicros(row) / 1000 + usualOffset + reorderMillis / 2;
    long reach = Math.min(frames.timeMillis(row), likely);
    offsetBeforeMillis = lastOffsetMillis;
    lastOffsetMillis = frames.offsetMillis(row);
    if (reach > (next < end ? moves[end - 1] : millis)) {
      if (end == moves.length) {
        moves = Arrays.copyOf(moves, 2 * end + 16);
      }
      moves[end++] = arrivalMillis + reorderMillis;
      moves[end++] = reach;
    }
  }

  /** Makes the moves that were due before a time of arrival. */
  void advance(long arrivalMillis) {
    for (; next < end && moves[next] < arrivalMillis; next += 2) {
      moveTo(moves[next + 1]);
    }
  }

  void moveTo(long clockMillis) {
    millis = Math.max(millis, clockMillis);
  }

  /** The first time of arrival at which {@link #advance} will move it. */
  long nextMoveMillis() {
    return next < end ? moves[next] + 1 : Long.MAX_VALUE;
  }

  Memory memory() {
    return new Memory(
        millis, Arrays.copyOfRange(moves, next, end), lastOffsetMillis, offsetBeforeMillis);
  }
}
