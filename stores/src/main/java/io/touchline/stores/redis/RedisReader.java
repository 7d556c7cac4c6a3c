package io.touchline.stores.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.read.Suggester;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import redis.clients.jedis.resps.Tuple;

/** Reads what {@link RedisWriter} wrote. Safe for many threads. */
public record RedisReader(RedisServer server) {
  private static final Comparator<String> BY_BYTES =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  /**
   * Few enough that Redis, which serves nobody else meanwhile, gives them in a millisecond or two.
   */
  private static final int SCORES_AT_ONCE = 2000;

  private interface RankedRow {
    Row of(long rank, String name, long score);
  }

  public List<String> fields() {
    return server.read(catalog -> present(RedisKeys.FIELDS, RedisKeys::live));
  }

  /** The newest per-second row of each tag that has been on the field, by tag. */
  public List<Row> latest(String field) {
    return server.read(
        catalog ->
            catalog.table(Tables.SECONDS).stream()
                .flatMap(
                    table ->
                        values(RedisKeys.live(field)).stream()
                            .map(json -> VersionedJson.row(table, json)))
                .sorted(Comparator.comparing(row -> row.text("tag"), BY_BYTES))
                .toList());
  }

  public List<String> cities() {
    return server.read(catalog -> present(RedisKeys.CITIES, RedisKeys::topDays));
  }

  /** Newest first. */
  public List<LocalDate> topicDays(String city) {
    return server.read(
        catalog -> {
          RedisKeys keys = keys(catalog);
          return days(RedisKeys.topDays(city), day -> keys.top(city, day));
        });
  }

  public List<Row> topTopics(String city, LocalDate day, int most) {
    RankedRow row =
        (rank, topic, visitors) -> Row.of(Tables.TOP_TOPICS, city, day, rank, topic, visitors);
    return server.read(catalog -> ranking(keys(catalog).top(city, day), most, row));
  }

  /** That of the last run that wrote searches. */
  public int minUsers() {
    return server.read(
        catalog ->
            catalog
                .get(Privacy.MIN_USERS)
                .map(Integer::parseInt)
                .orElse(Privacy.DEFAULT_MIN_USERS));
  }

  /** The days on which a query had that many users, newest first. */
  public List<LocalDate> searchDays(int minUsers) {
    return server.read(
        catalog -> {
          List<LocalDate> days = days(RedisKeys.HOT_DAYS, RedisKeys::hot);
          List<List<Tuple>> firsts =
              server.each(days, (to, day) -> to.zrevrangeWithScores(RedisKeys.hot(day), 0, 0));
          return IntStream.range(0, days.size())
              .filter(i -> firsts.get(i).stream().anyMatch(first -> first.getScore() >= minUsers))
              .mapToObj(days::get)
              .toList();
        });
  }

  public List<Row> hotSearches(LocalDate day, int most, int minUsers) {
    RankedRow row = (rank, query, users) -> Row.of(Tables.HOT_SEARCHES, day, rank, query, users);
    return server.read(catalog -> ranking(RedisKeys.hot(day), most, row)).stream()
        .takeWhile(place -> place.number("users") >= minUsers)
        .toList();
  }

  /**
   * Gives the last week's queries with their users, and then the hot searches of its days. These
   * add something only where the week is missing or began late, as after an upgrade.
   */
  public void suggestions(ObjLongConsumer<String> out) {
    var unused =
        server.read(
            catalog -> {
              LocalDate today = LocalDate.now(catalog.zone());
              LocalDate week = server.suggestionsDay().orElse(LocalDate.EPOCH);
              List<LocalDate> days = days(RedisKeys.HOT_DAYS, RedisKeys::hot);
              // A live run begins a day's hot searches a moment before its week.
              LocalDate last =
                  days.stream()
                      .filter(day -> day.isAfter(week.plusDays(1)) && !day.isAfter(today))
                      .findFirst()
                      .orElse(week);
              boolean stored = last.equals(week);
              if (stored) {
                scores(RedisKeys.SUGGESTIONS, Integer.MAX_VALUE, out);
              }
              for (LocalDate day : days) {
                if (!day.isAfter(last) && day.isAfter(last.minusDays(Suggester.DAYS))) {
                  scores(RedisKeys.hot(day), stored ? SCORES_AT_ONCE : Integer.MAX_VALUE, out);
                }
              }
              return last;
            });
  }

  /** The best first. One that rises meanwhile may be missed, or push another into two pieces. */
  private void scores(String key, int most, ObjLongConsumer<String> out) {
    for (long read = 0; read < most; read += SCORES_AT_ONCE) {
      long from = read;
      List<Tuple> some =
          server.ask(jedis -> jedis.zrevrangeWithScores(key, from, from + SCORES_AT_ONCE - 1));
      some.stream()
          .filter(one -> one.getScore() > 0)
          .forEach(one -> out.accept(one.getElement(), (long) one.getScore()));
      if (some.size() < SCORES_AT_ONCE) {
        return;
      }
    }
  }

  public List<Row> history(String user) {
    String state =
        server.read(catalog -> server.ask(jedis -> jedis.get(RedisKeys.historyState(user))));
    Map<String, UserHistory.Use> queries =
        state == null ? Map.of() : UserHistory.parse(state).queries();
    List<Row> rows = new ArrayList<>();
    queries.forEach(
        (query, use) -> {
          OffsetDateTime last = OffsetDateTime.parse(use.lastTime());
          rows.add(Row.of(Tables.SEARCH_HISTORY, user, rows.size() + 1L, query, last, use.count()));
        });
    return rows;
  }

  public List<String> counters() {
    return server.read(catalog -> present(RedisKeys.COUNTERS, RedisKeys::countDays));
  }

  /** A row for each day, oldest first: its total at its end, or today's so far at this minute. */
  public List<Row> dayCounts(String counter) {
    return server.read(
        catalog -> {
          List<LocalDate> days =
              members(RedisKeys.countDays(counter)).stream().map(LocalDate::parse).toList();
          List<String> counts =
              server.each(days, (pipeline, day) -> pipeline.get(RedisKeys.count(counter, day)));
          return IntStream.range(0, days.size())
              .filter(i -> counts.get(i) != null)
              .mapToObj(i -> dayCount(catalog, counter, days.get(i), counts.get(i)))
              .toList();
        });
  }

  public Health health() {
    return server.read(catalog -> catalog.health(server.tallies()));
  }

  private static RedisKeys keys(Catalog catalog) {
    return new RedisKeys(RedisKeys.Names.in(catalog));
  }

  private static Row dayCount(Catalog catalog, String counter, LocalDate day, String count) {
    Instant start = day.atStartOfDay(catalog.zone()).toInstant();
    Instant end = day.plusDays(1).atStartOfDay(catalog.zone()).toInstant();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MINUTES);
    Instant time = now.isAfter(start) && now.isBefore(end) ? now : end;
    OffsetDateTime local = OffsetDateTime.ofInstant(time, catalog.zone());
    return Row.of(Tables.COUNTS, counter, day, local, Long.parseLong(count));
  }

  private List<Row> ranking(String key, int most, RankedRow row) {
    List<Tuple> best =
        most < 1 ? List.of() : server.ask(jedis -> jedis.zrevrangeWithScores(key, 0, most - 1L));
    return IntStream.range(0, best.size())
        .mapToObj(i -> row.of(i + 1L, best.get(i).getElement(), (long) best.get(i).getScore()))
        .toList();
  }

  private List<LocalDate> days(String index, Function<LocalDate, String> keyOf) {
    return present(index, day -> keyOf.apply(LocalDate.parse(day))).stream()
        .map(LocalDate::parse)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** The members of an index whose keys have not expired. */
  private List<String> present(String index, Function<String, String> keyOf) {
    List<String> members = members(index);
    List<Boolean> there =
        server.each(members, (pipeline, member) -> pipeline.exists(keyOf.apply(member)));
    return IntStream.range(0, members.size()).filter(there::get).mapToObj(members::get).toList();
  }

  private List<String> members(String index) {
    return server.ask(jedis -> jedis.smembers(index)).stream().sorted(BY_BYTES).toList();
  }

  private List<String> values(String hash) {
    return server.ask(jedis -> jedis.hvals(hash));
  }
}
