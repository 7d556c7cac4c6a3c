package io.touchline.ranking;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Gathers single scores into a {@link Scores} for each city and day. */
final class ScoresBuilder {
  private record Column(List<String> names, LongStream.Builder users) {}

  private final int firstDay;
  private final Map<String, Map<Integer, Column>> byCity = new HashMap<>();
  private int size;

  /** Numbers the windows from the one that ends on this day. */
  ScoresBuilder(int firstDay) {
    this.firstDay = firstDay;
  }

  /** Adds a score, unless it is 0. */
  void add(String city, int window, String name, long users) {
    if (users > 0) {
      Column column =
          byCity
              .computeIfAbsent(city, unused -> new HashMap<>())
              .computeIfAbsent(
                  window, unused -> new Column(new ArrayList<>(), LongStream.builder()));
      column.names().add(name);
      column.users().add(users);
      size++;
    }
  }

  int size() {
    return size;
  }

  /** Gives up the scores, and is empty again. */
  void build(Consumer<Scores> out) {
    byCity.forEach(
        (city, windows) ->
            new TreeMap<>(windows)
                .forEach(
                    (window, column) -> {
                      LocalDate day = LocalDate.ofEpochDay((long) firstDay + window);
                      long[] users = column.users().build().toArray();
                      out.accept(new Scores(city, day, List.copyOf(column.names()), users));
                    }));
    byCity.clear();
    size = 0;
  }
}
