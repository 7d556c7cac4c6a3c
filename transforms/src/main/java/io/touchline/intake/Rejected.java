package io.touchline.intake;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * One record that was refused.
 *
 * @param reason a short kind of fault, then a colon and the particulars, as in {@code late: the tag
 *     had moved past it}; reports group by the part before the colon
 * @param raw the record alone, with where it came from
 * @param timeMillis the record's own time, if it was refused after it was parsed; otherwise 0
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Rejected(StreamName stream, String reason, RawRecord raw, @UnixTime long timeMillis)
    implements OwnTime {
  public Rejected(StreamName stream, String reason, RawRecord raw) {
    this(stream, reason, raw, 0);
  }

  @Override
  public long ownTimeMillis() {
    return timeMillis;
  }
}
