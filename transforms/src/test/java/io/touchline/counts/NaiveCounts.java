package io.touchline.counts;

import io.touchline.events.Call;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Rows of counts, worked out the obvious way. */
final class NaiveCounts {
  private NaiveCounts() {}

  static Set<CountRow> rows(List<Call> deliveries, ZoneId zone, long everyMillis) {
    Set<List<String>> seen = new HashSet<>();
    List<Call> calls =
        deliveries.stream()
            .filter(c -> c.id() == null || seen.add(List.of(c.counter(), c.id())))
            .toList();
    Set<CountRow> rows = new HashSet<>();
    calls.stream()
        .collect(
            Collectors.groupingBy(
                c ->
                    Map.entry(
                        c.counter(),
                        java.time.Instant.ofEpochMilli(c.timeMillis()).atZone(zone).toLocalDate())))
        .forEach(
            (key, ofDay) -> {
              long time = key.getValue().atStartOfDay(zone).toEpochSecond() * 1000;
              long end = key.getValue().plusDays(1).atStartOfDay(zone).toEpochSecond() * 1000;
              while (time < end) {
                long until = Math.min(time + everyMillis, end);
                long count =
                    ofDay.stream().filter(c -> c.timeMillis() < until).mapToLong(Call::count).sum();
                rows.add(new CountRow(key.getKey(), key.getValue(), until, count, until == end));
                time = until;
              }
            });
    return rows;
  }

  /** What a store that keeps maxima ends with. */
  static Set<CountRow> greatest(List<CountRow> revisions) {
    Map<List<Object>, CountRow> rows = new HashMap<>();
    revisions.forEach(
        row ->
            rows.merge(
                List.of(row.counter(), row.timeMillis()),
                row,
                (a, b) -> a.count() > b.count() ? a : b));
    return new HashSet<>(rows.values());
  }
}
