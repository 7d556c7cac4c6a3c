package io.touchline.intake;

import io.touchline.coding.RecordCoder;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * What became of some of a stream's records. Each stage reports its own share: a parser what it
 * read, ignored and rejected, the stage behind it what it used, found twice and rejected. Summed,
 * read = used + duplicate + ignored + rejected + {@link #pending}.
 */
@DefaultCoder(RecordCoder.class)
public record Tally(
    StreamName stream, long read, long used, long duplicate, long ignored, long rejected) {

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
}
