package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/** A counter's calls on a local day so far. Of two live revisions, the greater is the newer. */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record DayCount(String counter, LocalDate day, long count) implements OwnTime {
  @Override
  public long ownTimeMillis() {
    return OwnTime.of(day);
  }
}
