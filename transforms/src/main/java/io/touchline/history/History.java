package io.touchline.history;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import java.util.List;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * One user's whole search history, which replaces any with a smaller or equal version.
 *
 * @param entries the most recent first; empty after a clear
 * @param latestMillis the time of the user's latest search or clear, as Unix milliseconds
 * @param version 48 digits, to be compared as text. It depends on the user's searches and clears
 *     alone, not on their order, and never falls as more of them become known.
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record History(String user, List<Entry> entries, @UnixTime long latestMillis, String version)
    implements OwnTime {
  /** A query, when it was last searched for, and how often. */
  public record Entry(String query, @UnixTime long lastTimeMillis, long count) {}

  @Override
  public long ownTimeMillis() {
    return latestMillis;
  }
}
