package io.touchline.ranking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.events.View;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Distinct users and rankings, worked out the obvious way. */
final class NaiveRanking {
  record Cell(String city, LocalDate day, String name) {}

  private NaiveRanking() {}

  static Map<Cell, Long> scores(List<View> views, ZoneId zone, int days) {
    Map<Cell, Set<String>> users = new HashMap<>();
    for (View view : views) {
      LocalDate day = java.time.Instant.ofEpochMilli(view.timeMillis()).atZone(zone).toLocalDate();
      for (int later = 0; later < days; later++) {
        Cell cell = new Cell(view.cityCode(), day.plusDays(later), view.topicId());
        users.computeIfAbsent(cell, c -> new HashSet<>()).add(view.userKey());
      }
    }
    return users.entrySet().stream()
        .collect(Collectors.toMap(e -> e.getKey(), e -> (long) e.getValue().size()));
  }

  static Set<TopTopic> top(Map<Cell, Long> scores, int places) {
    Comparator<Cell> order =
        Comparator.<Cell, Long>comparing(scores::get)
            .thenComparing(cell -> cell.name().getBytes(UTF_8), Arrays::compareUnsigned);
    Set<TopTopic> top = new HashSet<>();
    Map<List<Object>, Integer> taken = new HashMap<>();
    for (Cell cell : scores.keySet().stream().sorted(order.reversed()).toList()) {
      int rank = taken.merge(List.of(cell.city(), cell.day()), 1, Integer::sum);
      if (rank <= places) {
        top.add(new TopTopic(cell.city(), cell.day(), rank, cell.name(), scores.get(cell)));
      }
    }
    return top;
  }

  /** The newest revision of each place, whichever overtook which. */
  static Collection<TopTopic> newest(Stream<TopTopic> revisions) {
    Map<List<Object>, TopTopic> places = new HashMap<>();
    revisions
        .sorted(
            Comparator.comparing(TopTopic::visitors)
                .thenComparing(place -> place.topic().getBytes(UTF_8), Arrays::compareUnsigned))
        .forEach(place -> places.put(List.of(place.city(), place.day(), place.rank()), place));
    return places.values();
  }

  /** The scores of a replay, which must give each only once. */
  static Map<Cell, Long> once(List<Scores> all) {
    return cells(all).collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** What a store that keeps maxima ends with. */
  static Map<Cell, Long> greatest(List<Scores> all) {
    return cells(all).collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::max));
  }

  private static Stream<Map.Entry<Cell, Long>> cells(List<Scores> all) {
    return all.stream()
        .flatMap(
            s ->
                IntStream.range(0, s.names().size())
                    .mapToObj(
                        i ->
                            Map.entry(
                                new Cell(s.city(), s.day(), s.names().get(i)), s.users()[i])));
  }
}
