package io.touchline.steps;

import static io.touchline.steps.Slice.MARGIN_MILLIS;

import io.touchline.frames.Frames;
import io.touchline.frames.PackedFrames;
import io.touchline.steps.Slice.SessionSoFar;
import io.touchline.steps.Slice.Status;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One tag's ordered frames on one field, cut into sessions and handed on in slices. */
final class Track {
  /** Keeps a replay's slices small enough for the processor's cache. */
  private static final long MOST_SECONDS = 300;

  /**
   * How far slices have been cut.
   *
   * @param millis no frame before this is still to be given out
   * @param idleFrames those since the session's last active frame
   */
  record Cut(long index, long millis, @Nullable SessionSoFar session, long idleFrames) {}

  /**
   * @param previewed whether the frames after the cut went out as provisional, and none came since
   */
  record Memory(String field, PackedFrames tail, Cut cut, boolean previewed, Stride.Memory stride) {
    static Memory of(String field) {
      return new Memory(
          field, PackedFrames.of(new Frames(0)), new Cut(0, 0, null, 0), false, Stride.Memory.NEW);
    }
  }

  final String field;
  final Stride stride;
  private final TagDay key;
  private final long sessionGapMillis;
  private final Consumer<Slice> out;
  private final Frames tail;
  private Cut cut;
  private boolean previewed;

  Track(Memory memory, TagDay key, StepSettings settings, Consumer<Slice> out) {
    this.field = memory.field();
    this.key = key;
    this.sessionGapMillis = settings.sessionGapMillis();
    this.out = out;
    tail = memory.tail().unpack();
    cut = memory.cut();
    previewed = memory.previewed();
    stride = new Stride(memory.stride(), settings);
  }

  /** Takes frames that follow all earlier ones, with their steps counted. */
  void add(Frames frames, int from, int to) {
    if (previewed) {
      cutBefore(frames.timeMillis(from));
      previewed = false;
    }
    tail.add(frames, from, to);
  }

  /** Gives out, for good, the seconds that no frame from this time on can change. */
  void cutBefore(long millis) {
    long endSecond = Math.floorDiv(millis - MARGIN_MILLIS, 1000);
    boolean whole = tail.size() > 0 && tail.timeMillis(tail.size() - 1) < endSecond * 1000;
    if (previewed && !whole) {
      // What went out as provisional stands until this field's next frame says otherwise.
      return;
    }
    cut = emit(endSecond, previewed ? Status.CONFIRMED : Status.FINAL);
    tail.removeFirst(tail.firstAtOrAfter(cut.millis() - MARGIN_MILLIS));
  }

  /** Gives out the seconds that are left as they stand now. */
  void preview() {
    if (!previewed) {
      Cut unused = emit(Long.MAX_VALUE / 1000, Status.PROVISIONAL);
      previewed = true;
    }
  }

  Memory memory() {
    return new Memory(field, PackedFrames.of(tail), cut, previewed, stride.memory());
  }

  private Cut emit(long endSecond, Status status) {
    Cut next = cut;
    int from = tail.firstAtOrAfter(next.millis());
    while (from < tail.size() && secondOf(from) < endSecond) {
      long fromSecond = secondOf(from);
      int to = endOfSlice(from, Math.min(endSecond, fromSecond + MOST_SECONDS), next.session());
      long toSecond = secondOf(to - 1) + 1;
      next = after(next, from, to, toSecond * 1000);
      PackedFrames frames =
          PackedFrames.of(
              tail,
              tail.firstAtOrAfter(fromSecond * 1000 - MARGIN_MILLIS),
              tail.firstAtOrAfter(toSecond * 1000 + MARGIN_MILLIS));
      out.accept(
          new Slice(
              field,
              key.tag(),
              key.day(),
              next.index() - 1,
              status,
              fromSecond,
              toSecond,
              next.session(),
              frames));
      from = to;
    }
    return next;
  }

  /** The row at which a slice ends: at {@code endSecond}, or at the second of a new session. */
  private int endOfSlice(int from, long endSecond, @Nullable SessionSoFar session) {
    int to = tail.firstAtOrAfter(endSecond * 1000);
    long activeMillis = session == null ? Stride.NEVER : session.endMillis();
    for (int row = from; row < to; row++) {
      if (tail.isActive(row)) {
        long millis = tail.timeMillis(row);
        if (millis - activeMillis >= sessionGapMillis && secondOf(row) > secondOf(from)) {
          return tail.firstAtOrAfter(secondOf(row) * 1000);
        }
        activeMillis = millis;
      }
    }
    return to;
  }

  /** The cut behind some rows, of which only the first active one can begin a session. */
  private Cut after(Cut before, int from, int to, long millis) {
    int first = from;
    while (first < to && !tail.isActive(first)) {
      first++;
    }
    SessionSoFar session = before.session();
    if (first == to) {
      return new Cut(before.index() + 1, millis, session, before.idleFrames() + to - from);
    }
    int last = to - 1;
    while (!tail.isActive(last)) {
      last--;
    }
    long endMillis = tail.timeMillis(last);
    if (session == null || tail.timeMillis(first) - session.endMillis() >= sessionGapMillis) {
      session = new SessionSoFar(tail.timeMillis(first), endMillis, last + 1 - first);
    } else {
      long frames = session.frames() + before.idleFrames() + last + 1 - from;
      session = new SessionSoFar(session.startMillis(), endMillis, frames);
    }
    return new Cut(before.index() + 1, millis, session, to - 1 - last);
  }

  private long secondOf(int row) {
    return tail.timeMillis(row) / 1000;
  }
}
