package io.touchline.stores.redis;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Names one sorted set of scores.
 *
 * @param city that of a ranking of topics; null for queries
 * @param day the last of the ranking's window
 * @param week whether it is of a week's queries. All weeks have one key, which holds the newest.
 */
public record RankingKey(@Nullable String city, LocalDate day, boolean week) {
  public RankingKey(@Nullable String city, LocalDate day) {
    this(city, day, false);
  }

  String in(RedisKeys keys) {
    return week ? RedisKeys.SUGGESTIONS : city == null ? RedisKeys.hot(day) : keys.top(city, day);
  }
}
