package io.touchline.bench.peers;

import io.touchline.ranking.Scores;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.access.ServerKind;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.redis.RedisWriter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers scores by city and day, so that the product's writer sends them in few commands. */
public final class ScoreWriter {
  private record CityDay(String city, LocalDate day) {}

  private final String redis;
  private final Map<CityDay, List<Scores>> gathered = new HashMap<>();

  public ScoreWriter(String redis) {
    this.redis = redis;
  }

  public void add(Scores scores) {
    gathered
        .computeIfAbsent(new CityDay(scores.city(), scores.day()), key -> new ArrayList<>())
        .add(scores);
  }

  public void flush() {
    ServerAddress address = ServerAddress.parse("redis", redis, ServerKind.REDIS);
    try (RedisWriter writer = new RedisWriter(address, RedisKeys.Names.DEFAULT, Catalog.BARE)) {
      gathered.forEach(
          (key, parts) ->
              writer.topTopics(
                  key.city,
                  key.day,
                  parts.stream().flatMap(part -> part.names().stream()).toList(),
                  parts.stream().flatMapToLong(part -> Arrays.stream(part.users())).toArray()));
      writer.flush();
    }
    gathered.clear();
  }
}
