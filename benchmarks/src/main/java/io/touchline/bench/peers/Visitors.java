package io.touchline.bench.peers;

import io.touchline.ranking.DistinctUsers;
import io.touchline.ranking.Scores;
import io.touchline.ranking.WindowBlocks;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The product's count of distinct users in seven-day windows, over any days. */
public final class Visitors {
  public static final int DAYS = 7;
  private static final WindowBlocks BLOCKS = WindowBlocks.replayed(DAYS);

  private final Map<Integer, DistinctUsers> byFirstDay = new HashMap<>();

  public void add(int day, String city, String topic, String user) {
    for (int first = BLOCKS.firstDay(day, 0); first < day + DAYS; first += BLOCKS.blockDays()) {
      byFirstDay
          .computeIfAbsent(first, from -> new DistinctUsers(BLOCKS, from))
          .add(day, city, topic, user);
    }
  }

  public void scores(Consumer<Scores> out) {
    byFirstDay.values().forEach(users -> users.scores(out));
  }
}
