package io.touchline.ranking;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A place in a city's ranking. Of two live revisions of one place, the newer has more visitors or,
 * with as many, the topic with the greater UTF-8 bytes.
 *
 * @param day the window's last day
 * @param rank from 1
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record TopTopic(String city, LocalDate day, int rank, String topic, long visitors)
    implements OwnTime {
  @Override
  public long ownTimeMillis() {
    return OwnTime.of(day);
  }
}
