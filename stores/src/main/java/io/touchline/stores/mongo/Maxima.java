package io.touchline.stores.mongo;

import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import org.bson.Document;

/**
 * A collection whose documents each hold a count that only grows, and so is written as a maximum.
 *
 * @param fixed the fields that follow from the id
 * @param growing the field of the count
 */
public record Maxima(String collection, List<String> fixed, String growing) {
  /** The rows of {@link Tables#COUNTS}. */
  public static final Maxima COUNTS =
      new Maxima(Documents.COUNTS, List.of("counter", "day", "time"), "count");

  /** A document of {@link #COUNTS}. */
  public static Document count(String counter, LocalDate day, Instant time, long count) {
    return new Document(Documents.ID, counter + "@" + time)
        .append("counter", counter)
        .append("day", day.toString())
        .append("time", Date.from(time))
        .append("count", count);
  }
}
