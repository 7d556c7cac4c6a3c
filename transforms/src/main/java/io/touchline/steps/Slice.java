package io.touchline.steps;

import io.touchline.coding.RecordCoder;
import io.touchline.frames.SliceFrames;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * Whole seconds of one tag on one field, in order, without duplicates and with their steps counted.
 *
 * <p>A slice owns the seconds from {@code fromSecond} up to, not including, {@code toSecond}; the
 * first and the last of them hold a frame. It also carries the frames within {@link #MARGIN_MILLIS}
 * of these, so that a second can be measured from one slice alone. Where slices are cut differs
 * between runs, so what is worked out for a second may depend only on frames within that margin of
 * it.
 *
 * @param day the club day, which begins at 04:00
 * @param index counts the slices of this field, tag and day from 0; a provisional slice has the
 *     index of the one that will replace it
 * @param fromSecond Unix seconds
 * @param session the latest session that began before {@code toSecond}, as it stood then; null if
 *     none has. A session that begins in a slice does so in its first second.
 * @param steps the steps of both feet that this slice adds to the earlier ones, so that the sum
 *     over all slices is the tag's total, live as in a replay. The first slice of a rework takes
 *     back all steps before it, and may give less than 0.
 * @param rework null unless late frames have had the day worked out again
 * @param player the name that the frames gave when the session began, if any
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Slice(
    String field,
    String tag,
    LocalDate day,
    long index,
    Status status,
    @UnixTime long fromSecond,
    @UnixTime long toSecond,
    @Nullable SessionSoFar session,
    SliceFrames frames,
    long steps,
    @Nullable Rework rework,
    @Nullable String player)
    implements OwnTime {

  /** How far a slice carries frames beyond its own seconds, on each side. */
  public static final long MARGIN_MILLIS = 3000;

  /** Whether frames on time can still change a slice. A replay has final ones only. */
  public enum Status {
    FINAL,
    /** The last seconds of a tag that has fallen silent; replaced if it sends again. */
    PROVISIONAL,
    /**
     * Final, and repeats a provisional slice or is part of a rework: outputs that append skip it.
     */
    CONFIRMED,
    /** Final, and known to end its field, tag and day. Only a replay can know, and need not say. */
    LAST
  }

  /**
   * A session from its first active frame to its latest.
   *
   * @param frames all frames between the two, both included, idle ones too
   */
  public record SessionSoFar(@UnixTime long startMillis, @UnixTime long endMillis, long frames) {}

  @Override
  public long ownTimeMillis() {
    return fromSecond * 1000;
  }
}
