package io.touchline.stores.redis;

import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.rows.Versioned;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;

/** Removes the figures that a replay of whole days has not written, and those that are blocked. */
public record RedisEraser(RedisServer server, RedisKeys keys) {
  /** Picks what is to go, by its city or counter and its day. */
  public interface Stale {
    boolean test(String id, LocalDate day);
  }

  /** A per-second row as {@link #liveStates} takes it. */
  public static String liveState(Versioned second) {
    return VersionedJson.second(second);
  }

  public void topTopics(Stale stale) {
    server.write(
        () -> {
          for (String city : members(RedisKeys.CITIES)) {
            erase(
                RedisKeys.topDays(city), day -> stale.test(city, day), day -> keys.top(city, day));
            unlistIfGone(RedisKeys.CITIES, city, RedisKeys.topDays(city));
          }
        });
  }

  /** Hot searches have the empty id. */
  public void hotSearches(Stale stale) {
    server.write(() -> erase(RedisKeys.HOT_DAYS, day -> stale.test("", day), RedisKeys::hot));
  }

  public void suggestions() {
    var unused = server.await(() -> server.ask(jedis -> jedis.del(RedisKeys.SUGGESTIONS)));
  }

  /** Takes some topics out of every ranking. */
  public void topics(Predicate<String> blocked) {
    server.write(
        () -> {
          for (String city : members(RedisKeys.CITIES)) {
            members(RedisKeys.topDays(city))
                .forEach(day -> takeOut(keys.top(city, LocalDate.parse(day)), blocked));
          }
        });
  }

  /** Takes some queries out of the hot searches and the suggestions. */
  public void queries(Predicate<String> blocked) {
    server.write(
        () -> {
          members(RedisKeys.HOT_DAYS)
              .forEach(day -> takeOut(RedisKeys.hot(LocalDate.parse(day)), blocked));
          takeOut(RedisKeys.SUGGESTIONS, blocked);
        });
  }

  /** Reads in pieces. None is missed, since only the others rise, which pushes the blocked down. */
  private void takeOut(String key, Predicate<String> blocked) {
    List<String> found = new ArrayList<>();
    List<String> some;
    long read = 0;
    do {
      long from = read;
      some = server.ask(jedis -> jedis.zrevrange(key, from, from + StoreWriter.BATCH - 1));
      some.stream().filter(blocked).forEach(found::add);
      read += some.size();
    } while (some.size() == StoreWriter.BATCH);
    server.each(found, (pipeline, member) -> pipeline.zrem(key, member));
  }

  /** Erases the histories of some of the users that a season has written. */
  public void seasonHistories(Predicate<String> stale) {
    ScanParams many = new ScanParams().count(StoreWriter.BATCH);
    server.write(
        () -> {
          String cursor = ScanParams.SCAN_POINTER_START;
          do {
            String from = cursor;
            ScanResult<String> some =
                server.ask(jedis -> jedis.sscan(RedisKeys.SEASON_USERS, from, many));
            List<String> users = some.getResult().stream().filter(stale).toList();
            eraseHistories(users);
            cursor = some.getCursor();
          } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
        });
  }

  public void histories(List<String> users) {
    server.write(() -> eraseHistories(users));
  }

  private void eraseHistories(List<String> users) {
    server.each(users, (pipeline, user) -> pipeline.del(keys.history(user)));
    server.each(users, (pipeline, user) -> pipeline.del(RedisKeys.historyState(user)));
    server.each(users, (pipeline, user) -> pipeline.srem(RedisKeys.SEASON_USERS, user));
  }

  public void counts(Stale stale) {
    server.write(
        () -> {
          for (String counter : members(RedisKeys.COUNTERS)) {
            erase(
                RedisKeys.countDays(counter),
                day -> stale.test(counter, day),
                day -> RedisKeys.count(counter, day));
            unlistIfGone(RedisKeys.COUNTERS, counter, RedisKeys.countDays(counter));
          }
        });
  }

  /**
   * Erases the live states whose time is from one instant up to, not including, the other. A tag
   * that has states among the replay's gets the newest of them instead.
   */
  public void liveStates(Instant from, Instant until, List<String> ofReplay) {
    Map<String, Map<String, String>> byField = new HashMap<>();
    for (String state : ofReplay) {
      Map<String, Object> cells = StoredJson.fields(state);
      // A state begins with its version, so the greater text is the newer.
      byField
          .computeIfAbsent(String.valueOf(cells.get("field")), field -> new HashMap<>())
          .merge(
              String.valueOf(cells.get("tag")),
              state,
              BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
    server.write(
        () -> {
          for (String field : members(RedisKeys.FIELDS)) {
            List<String> arguments =
                new ArrayList<>(
                    List.of(
                        Long.toString(from.toEpochMilli()), Long.toString(until.toEpochMilli())));
            byField
                .getOrDefault(field, Map.of())
                .forEach((tag, state) -> arguments.addAll(List.of(tag, state)));
            server.run(
                List.of(
                    LuaScript.REPLACE_FIELDS_BETWEEN.on(
                        RedisKeys.live(field), RedisKeys.LIVE_LIFE, arguments)));
            unlistIfGone(RedisKeys.FIELDS, field, RedisKeys.live(field));
          }
        });
  }

  private void erase(String index, Predicate<LocalDate> days, Function<LocalDate, String> keyOf) {
    List<LocalDate> erased = members(index).stream().map(LocalDate::parse).filter(days).toList();
    server.each(erased, (pipeline, day) -> pipeline.del(keyOf.apply(day)));
    server.each(erased, (pipeline, day) -> pipeline.srem(index, day.toString()));
  }

  /** Takes a city, counter or field out of its index once nothing of it is left. */
  private void unlistIfGone(String index, String id, String key) {
    var unused = server.ask(jedis -> jedis.exists(key) ? 0 : jedis.srem(index, id));
  }

  private List<String> members(String index) {
    return List.copyOf(server.ask(jedis -> jedis.smembers(index)));
  }
}
