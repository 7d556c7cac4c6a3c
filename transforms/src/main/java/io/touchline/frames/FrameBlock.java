package io.touchline.frames;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * Some frames of one tag, in any order and with any repeats. Beam costs microseconds an element and
 * the arithmetic nanoseconds a frame, so frames travel in blocks; no result depends on where a
 * block begins or ends. {@link ParseFrame} and {@link GatherFrames} make them.
 *
 * @param day the club day, which begins at 04:00
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record FrameBlock(
    String tag, LocalDate day, FrameRoute route, Bounds bounds, PackedFrames frames)
    implements OwnTime {

  /**
   * All frames of a block lie in one interval of this length, counted from the Unix epoch on the
   * tag's clock. That keeps them in one club day, and lets a replay sort a shuffled day a little at
   * a time.
   */
  public static final long SPAN_MILLIS = 300_000;

  public static final int DAY_BEGINS_AT_HOUR = 4;

  /**
   * The earliest times among a block's frames and the range of their {@linkplain
   * Frames#offsetMillis clock offsets}, so that blocks can be sorted and checked without being
   * unpacked.
   */
  public record Bounds(
      @UnixTime long firstMillis,
      long firstServerMicros,
      long firstArrivalMillis,
      long leastOffsetMillis,
      long greatestOffsetMillis) {

    /** The bounds of at least one frame. */
    public static Bounds of(Frames frames, int from, int to) {
      long first = Long.MAX_VALUE;
      long server = Long.MAX_VALUE;
      long arrival = Long.MAX_VALUE;
      long least = Long.MAX_VALUE;
      long greatest = Long.MIN_VALUE;
      for (int row = from; row < to; row++) {
        first = Math.min(first, frames.timeMillis(row));
        server = Math.min(server, frames.serverMicros(row));
        arrival = Math.min(arrival, frames.arrivalMillis(row));
        long offset = frames.offsetMillis(row);
        least = Math.min(least, offset);
        greatest = Math.max(greatest, offset);
      }
      return new Bounds(first, server, arrival, least, greatest);
    }
  }

  static FrameBlock of(String tag, FrameRoute route, ZoneId zone, Frames frames) {
    Bounds bounds = Bounds.of(frames, 0, frames.size());
    return new FrameBlock(
        tag, clubDay(bounds.firstMillis(), zone), route, bounds, PackedFrames.of(frames));
  }

  /** The club day that an instant falls in. */
  public static LocalDate clubDay(long millis, ZoneId zone) {
    return Instant.ofEpochMilli(millis)
        .atZone(zone)
        .toLocalDateTime()
        .minusHours(DAY_BEGINS_AT_HOUR)
        .toLocalDate();
  }

  /** How many frames the block holds. */
  public int size() {
    return frames.size();
  }

  @Override
  public long ownTimeMillis() {
    return bounds.firstMillis();
  }
}
