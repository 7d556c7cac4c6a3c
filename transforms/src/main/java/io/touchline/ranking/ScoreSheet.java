package io.touchline.ranking;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers single scores of one block into a {@link Scores} for each city and day. */
final class ScoreSheet {
  private final int firstDay;
  private final int days;
  private final Map<String, City> cities = new HashMap<>();

  ScoreSheet(int firstDay, int days) {
    this.firstDay = firstDay;
    this.days = days;
  }

  City city(String name) {
    return cities.computeIfAbsent(name, unused -> new City(days));
  }

  void scores(Consumer<Scores> out) {
    cities.forEach(
        (name, city) -> {
          for (int window = 0; window < days; window++) {
            Column column = city.columns[window];
            if (column != null) {
              out.accept(
                  new Scores(
                      name,
                      LocalDate.ofEpochDay((long) firstDay + window),
                      Collections.unmodifiableList(column.names),
                      Arrays.copyOf(column.users, column.names.size())));
            }
          }
        });
  }

  static final class City {
    private final @Nullable Column[] columns;

    private City(int days) {
      columns = new Column[days];
    }

    void add(int window, String name, long users) {
      Column column = columns[window];
      if (column == null) {
        column = new Column();
        columns[window] = column;
      }
      int size = column.names.size();
      if (size == column.users.length) {
        column.users = Arrays.copyOf(column.users, 2 * size);
      }
      column.users[size] = users;
      column.names.add(name);
    }
  }

  private static final class Column {
    final List<String> names = new ArrayList<>();
    long[] users = new long[8];
  }
}
