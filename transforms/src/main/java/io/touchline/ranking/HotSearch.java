package io.touchline.ranking;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A place in a day's ranking of queries. Live revisions follow one another as {@link TopTopic}'s
 * do.
 *
 * @param rank from 1
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record HotSearch(LocalDate day, int rank, String query, long users) implements OwnTime {
  static HotSearch of(TopTopic place) {
    return new HotSearch(place.day(), place.rank(), place.topic(), place.visitors());
  }

  @Override
  public long ownTimeMillis() {
    return OwnTime.of(day);
  }
}
