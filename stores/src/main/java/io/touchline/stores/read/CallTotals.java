package io.touchline.stores.read;

import io.touchline.stores.rows.Row;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A counter's calls on one day, and in its month up to and including that day.
 *
 * @param month null if the store does not keep a month of counts
 */
public record CallTotals(long day, @Nullable Long month) {
  /** From rows of counts. The highest of each day is its total; other days' rows are left out. */
  public static CallTotals of(LocalDate day, Stream<Row> counts) {
    Map<LocalDate, Long> byDay =
        counts.collect(
            Collectors.toMap(row -> row.day("day"), row -> (long) row.number("count"), Math::max));
    return new CallTotals(
        byDay.getOrDefault(day, 0L),
        day.withDayOfMonth(1)
            .datesUntil(day.plusDays(1))
            .mapToLong(each -> byDay.getOrDefault(each, 0L))
            .sum());
  }
}
