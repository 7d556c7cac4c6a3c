package io.touchline.timeline;

import io.touchline.coding.Stored;
import io.touchline.frames.FrameBlock;
import io.touchline.frames.Frames;
import io.touchline.frames.PackedFrames;
import java.util.LongSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds frames with a wrong clock, by their offset: the tag's clock minus the server's time.
 *
 * <p>Delay lowers an offset, and a gateway's own clock shifts it a little, so a tag may have two at
 * a time. A frame is accepted if its offset is close to either. Otherwise it is held undecided,
 * until enough frames agree on its offset or it has waited too long. It is then passed on marked as
 * doubtful, and {@link FrameFilter} still uses it if it fits among the tag's other frames.
 *
 * <p>Only a wrong clock explains an offset that is far ahead. Such a frame is rejected as soon as
 * the server takes a later one with a known offset.
 *
 * <p>A clock that is far ahead for thirty frames is believed, and those frames are measured at the
 * time that they give. Live, the frames after it is put right are late until they reach that time.
 * A live run and a replay can differ by the few frames at a jump: if frames of different offsets
 * overtake one another there, or the tag falls silent for 12 s before the new offset is believed.
 */
final class ClockCheck {
  /** More than a network's jitter, and far less than a wrongly set minute. */
  static final long TOLERANCE_MILLIS = 5000;

  /** More than the clocks of two gateways differ. */
  private static final long FAR_AHEAD_MILLIS = 60_000;

  private static final int FRAMES_TO_CONFIRM = 3;
  private static final int FRAMES_TO_CONFIRM_FAR_AHEAD = 30;

  /** Among frames of another offset, those that agree must be this close on the tag's clock. */
  private static final long CLOSE_MILLIS = 1500;

  /** How long a frame stays undecided while others are accepted. */
  private static final long WAIT_MILLIS = 5000;

  private static final int MOST_UNDECIDED = 64;

  /** The time by which frames come to the check: their arrival live, the server's in a replay. */
  interface Sequence {
    long millis(Frames frames, int row);
  }

  @Stored
  static final class State {
    long offsetMillis; // of the last accepted frame
    long latestServerMicros; // 0 until a frame is accepted
    long otherOffsetMillis;
    long unused; // keeps the place of a field of format 1
    PackedFrames undecided = PackedFrames.NONE;

    /** The first so many undecided frames waited too long, but still help to confirm an offset. */
    int alreadyRefused;
  }

  private final State state;
  private final FrameAccount account;
  private final Sequence sequence;
  Frames undecided;

  ClockCheck(State state, FrameAccount account, Sequence sequence) {
    this.state = state;
    this.account = account;
    this.sequence = sequence;
    undecided = state.undecided.unpack();
  }

  /** Whether the check would accept every one of these frames, in whatever order. */
  static boolean acceptsAll(Iterable<FrameBlock> blocks) {
    LongSummaryStatistics offsets = LongStream.of(0).summaryStatistics();
    for (FrameBlock block : blocks) {
      offsets.accept(block.bounds().leastOffsetMillis());
      offsets.accept(block.bounds().greatestOffsetMillis());
    }
    return agree(offsets.getMin(), offsets.getMax());
  }

  /** Checks the next frame, and appends to {@code out} those that are now accepted or doubtful. */
  void check(Frames frames, int row, Frames out) {
    long offset = frames.offsetMillis(row);
    if (agree(offset, state.otherOffsetMillis)
        && Math.abs(offset - state.otherOffsetMillis) < Math.abs(offset - state.offsetMillis)) {
      state.otherOffsetMillis = state.offsetMillis;
    } else if (!agree(offset, state.offsetMillis)) {
      hold(frames, row, out);
      return;
    }
    accept(frames, row, out);
    out.add(frames, row, row + 1);
  }

  boolean hasUndecided() {
    return state.alreadyRefused < undecided.size();
  }

  /** Stops waiting. A tag that has no other frames is believed, however far ahead it is. */
  void settle(Frames out) {
    int last = undecided.size() - 1;
    if (hasUndecided()
        && state.latestServerMicros == 0
        && agreeingWithLast(row -> true) >= FRAMES_TO_CONFIRM) {
      confirm(last, out);
    }
    while (hasUndecided()) {
      refuse(undecided, state.alreadyRefused++, out);
    }
  }

  private void hold(Frames frames, int row, Frames out) {
    boolean farAhead = isFarAhead(frames, row);
    if (farAhead && frames.serverMicros(row) < state.latestServerMicros) {
      refuse(frames, row, out);
      return;
    }
    if (undecided.size() == MOST_UNDECIDED) {
      if (state.alreadyRefused == 0) {
        refuse(undecided, state.alreadyRefused++, out);
      }
      undecided.removeFirst(1);
      state.alreadyRefused--;
    }
    undecided.add(frames, row, row + 1);
    long millis = frames.timeMillis(row);
    IntPredicate close = other -> Math.abs(undecided.timeMillis(other) - millis) <= CLOSE_MILLIS;
    IntPredicate inARow = other -> undecided.serverMicros(other) >= state.latestServerMicros;
    if (farAhead
        ? agreeingWithLast(other -> true) >= FRAMES_TO_CONFIRM_FAR_AHEAD
        : Math.max(agreeingWithLast(close), agreeingWithLast(inARow)) >= FRAMES_TO_CONFIRM) {
      confirm(undecided.size() - 1, out);
    }
  }

  /** How many instants among these undecided frames have the offset of the last one. */
  private long agreeingWithLast(IntPredicate rows) {
    long offset = undecided.offsetMillis(undecided.size() - 1);
    return IntStream.range(0, undecided.size())
        .filter(rows.and(row -> agree(undecided.offsetMillis(row), offset)))
        .mapToLong(undecided::timeMillis)
        .distinct()
        .count();
  }

  /** Believes an undecided frame's offset. Of the two before it, the less delayed one stays. */
  private void confirm(int row, Frames out) {
    state.otherOffsetMillis = Math.max(state.offsetMillis, state.otherOffsetMillis);
    accept(undecided, row, out);
  }

  /** Follows an accepted frame's offset, and decides the held frames that it bears on. */
  private void accept(Frames frames, int accepted, Frames out) {
    long serverMicros = frames.serverMicros(accepted);
    state.offsetMillis = frames.offsetMillis(accepted);
    state.latestServerMicros = Math.max(state.latestServerMicros, serverMicros);
    if (undecided.size() == 0) {
      return;
    }
    Frames held = undecided;
    undecided = new Frames();
    for (int row = state.alreadyRefused; row < held.size(); row++) {
      if (agree(held.offsetMillis(row), state.offsetMillis)) {
        out.add(held, row, row + 1);
      } else if (isFarAhead(held, row)
          ? held.serverMicros(row) < serverMicros
          : sequence.millis(frames, accepted) - sequence.millis(held, row) > WAIT_MILLIS) {
        refuse(held, row, out);
      } else {
        undecided.add(held, row, row + 1);
      }
    }
    state.alreadyRefused = 0;
  }

  private void refuse(Frames frames, int row, Frames out) {
    if (isFarAhead(frames, row)) {
      account.reject(frames, row, FrameAccount.WRONG_CLOCK);
    } else {
      out.add(frames, row, row + 1);
      out.markDoubtful(out.size() - 1);
    }
  }

  private boolean isFarAhead(Frames frames, int row) {
    long known = Math.max(0, Math.max(state.offsetMillis, state.otherOffsetMillis));
    return frames.offsetMillis(row) > known + FAR_AHEAD_MILLIS;
  }

  private static boolean agree(long offset, long other) {
    return Math.abs(offset - other) <= TOLERANCE_MILLIS;
  }
}
