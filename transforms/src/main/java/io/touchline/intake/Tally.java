package io.touchline.intake;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * What became of some of a stream's records. Each stage reports its own share: a parser what it
 * read, ignored and rejected, the stage behind it what it used, found twice and rejected. Summed,
 * read = used + duplicate + ignored + rejected + {@link #pending}.
 *
 * @param timeMillis see {@link #at}; otherwise 0
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Tally(
    StreamName stream,
    long read,
    long used,
    long duplicate,
    long ignored,
    long rejected,
    @UnixTime long timeMillis)
    implements OwnTime {
  public Tally(
      StreamName stream, long read, long used, long duplicate, long ignored, long rejected) {
    this(stream, read, used, duplicate, ignored, rejected, 0);
  }

  /**
   * The same, with a time in the one day that all its records are of. A season needs that of each
   * stage behind the parser that finds duplicates in a replay, or ignores records.
   */
  @Internal
  public Tally at(long millis) {
    return new Tally(stream, read, used, duplicate, ignored, rejected, millis);
  }

  public static Tally empty(StreamName stream) {
    return new Tally(stream, 0, 0, 0, 0, 0);
  }

  public Tally plus(Tally other) {
    return new Tally(
        stream,
        read + other.read,
        used + other.used,
        duplicate + other.duplicate,
        ignored + other.ignored,
        rejected + other.rejected);
  }

  /** Records that were read and are still waiting; none once a replay has ended. */
  public long pending() {
    return read - used - duplicate - ignored - rejected;
  }

  @Override
  public long ownTimeMillis() {
    return timeMillis;
  }
}
