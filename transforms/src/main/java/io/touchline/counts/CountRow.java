package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A counter's calls from the start of a local day up to, not including, a time. Of two live
 * revisions of one row, the greater is the newer.
 *
 * @param timeMillis as Unix milliseconds
 * @param endOfDay whether the time is the start of the next day, so that this is the day's total
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record CountRow(
    String counter, LocalDate day, @UnixTime long timeMillis, long count, boolean endOfDay)
    implements OwnTime {
  @Override
  public long ownTimeMillis() {
    return timeMillis;
  }
}
