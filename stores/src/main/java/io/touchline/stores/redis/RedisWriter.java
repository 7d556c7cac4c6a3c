package io.touchline.stores.redis;

import static io.touchline.stores.redis.RedisKeys.COUNT_LIFE;
import static io.touchline.stores.redis.RedisKeys.LIVE_LIFE;

import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Versioned;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import redis.clients.jedis.params.XAddParams;

/** Writes figures to Redis. A flush is one round trip, or four if it has histories. */
public final class RedisWriter implements StoreWriter {
  /** The catalog is written again this often, so that it does not expire, and with each tally. */
  private static final long CATALOG_EVERY_NANOS = Duration.ofMinutes(1).toNanos();

  private static final BinaryOperator<Versioned> NEWER =
      BinaryOperator.maxBy(
          Comparator.comparing(
                  (Versioned second) -> second.row().time("time"), OffsetDateTime.timeLineOrder())
              .thenComparingLong(Versioned::latestMillis)
              .thenComparingLong(Versioned::inputs));

  private static final XAddParams CAPPED = XAddParams.xAddParams().maxLen(FeedEntry.KEPT);

  /**
   * Redis serves nobody else while a script runs, and old versions limit a command's arguments. So
   * a longer ranking is written in pieces, the best places first.
   */
  private static final int SCORES_AT_ONCE = 100_000;

  private record Index(String key, Duration life) {}

  private final RedisServer server;
  private final RedisKeys keys;
  private final Catalog catalog;
  private final HistoryWriter histories;
  private final List<LuaScript.Call> calls = new ArrayList<>();
  private final List<FeedEntry> feed = new ArrayList<>();
  private final Map<Index, Set<String>> indexes = new HashMap<>();
  private final Map<RankingKey, Map<String, Long>> scoresByKey = new HashMap<>();
  private final Map<String, Map<String, Versioned>> newestByFieldAndTag = new HashMap<>();
  private long catalogWrittenNanos = System.nanoTime() - CATALOG_EVERY_NANOS;
  private int gathered;
  private Function<RankingKey, Predicate<String>> blocked = ranking -> member -> false;

  public RedisWriter(ServerAddress address, RedisKeys.Names names, Catalog catalog) {
    this.server = new RedisServer(address);
    this.keys = new RedisKeys(names);
    this.catalog = catalog;
    this.histories = new HistoryWriter(keys);
  }

  /** Leaves the blocked members of each ranking out of what it writes. */
  public RedisWriter blocking(Function<RankingKey, Predicate<String>> members) {
    blocked = members;
    return this;
  }

  /** Writes a city's whole ranking, in the window that ends on the day. */
  public void topTopics(String city, LocalDate day, List<String> topics, long[] visitors) {
    ranking(new RankingKey(city, day), topics, visitors);
  }

  /** Writes a day's whole ranking of queries. */
  public void hotSearches(LocalDate day, List<String> queries, long[] users) {
    ranking(new RankingKey(null, day), queries, users);
  }

  /** Writes a whole ranking in one step. No stored score is lowered. */
  public void ranking(RankingKey ranking, List<String> members, long[] scores) {
    putRanking(ranking, members, scores, "create");
  }

  /** Puts a whole ranking in the place of the stored one, in one step. */
  public void correctRanking(RankingKey ranking, List<String> members, long[] scores) {
    putRanking(ranking, members, scores, "replace");
  }

  private void putRanking(RankingKey ranking, List<String> members, long[] scores, String how) {
    if (members.isEmpty() && !ranking.week()) {
      return;
    }
    index(ranking);
    List<String> pairs = new ArrayList<>();
    Predicate<String> leftOut = blocked.apply(ranking);
    IntStream.range(0, scores.length)
        .filter(i -> !leftOut.test(members.get(i)))
        .boxed()
        .sorted(Comparator.comparingLong(i -> -scores[i]))
        .forEach(i -> pairs.addAll(List.of(Long.toString(scores[i]), members.get(i))));
    putScores(ranking, pairs, SCORES_AT_ONCE, how);
    gathered(1 + members.size() / 10);
  }

  /**
   * Raises some of a ranking's scores, unless its key is missing: by themselves they would pass for
   * the whole. They are merged until the flush, as they come few at a time and each script is dear.
   */
  public void raise(RankingKey ranking, List<String> members, long[] scores) {
    index(ranking);
    Map<String, Long> highest = scoresByKey.computeIfAbsent(ranking, unused -> new HashMap<>());
    for (int i = 0; i < members.size(); i++) {
      highest.merge(members.get(i), scores[i], Math::max);
    }
    gathered(1 + members.size() / 10);
  }

  /** Whether a ranking, or a newer week, is there. It waits for a server that is down. */
  public boolean holds(RankingKey ranking) {
    return ranking.week()
        ? suggestionsDay().filter(held -> !held.isBefore(ranking.day())).isPresent()
        : server.await(() -> server.ask(jedis -> jedis.exists(ranking.in(keys))));
  }

  /** The last day of the stored week of queries. */
  public Optional<LocalDate> suggestionsDay() {
    return server.await(server::suggestionsDay);
  }

  /** Raises a day's count. */
  public void count(String counter, LocalDate day, long count) {
    putCount(LuaScript.RAISE_COUNT, counter, day, count);
  }

  /** Sets a day's count, downwards too. */
  public void correctCount(String counter, LocalDate day, long count) {
    putCount(LuaScript.SET_COUNT, counter, day, count);
  }

  private void putCount(LuaScript script, String counter, LocalDate day, long count) {
    index(RedisKeys.COUNTERS, COUNT_LIFE, counter);
    index(RedisKeys.countDays(counter), COUNT_LIFE, day.toString());
    String key = RedisKeys.count(counter, day);
    calls.add(script.on(key, COUNT_LIFE, List.of(Long.toString(count))));
    gathered(1);
  }

  /** Replaces a user's history, unless the stored one is newer. */
  public void history(String user, UserHistory history) {
    history(user, history, RedisKeys.HISTORY_LIFE);
  }

  /** The same, for keys that are to expire sooner than usual. */
  public void history(String user, UserHistory history, Duration life) {
    histories.offer(user, history, 0, life);
    gathered(1);
  }

  /** Like {@link #history}, but also replaces a newer one that ends before the given time. */
  public void correctHistory(String user, UserHistory history, long beforeMillis) {
    histories.offer(user, history, beforeMillis, RedisKeys.HISTORY_LIFE);
    gathered(1);
  }

  /** Replaces any stored history by a season's, and lists its user as one of the season's. */
  public void seasonHistory(String user, UserHistory history) {
    index(RedisKeys.SEASON_USERS, RedisKeys.HISTORY_LIFE, user);
    correctHistory(user, history, Long.MAX_VALUE);
  }

  /** Makes a per-second row its tag's live state, unless that is newer. */
  public void second(Versioned second) {
    Map<String, Versioned> newest =
        newestByFieldAndTag.computeIfAbsent(second.row().text("field"), unused -> new HashMap<>());
    int tags = newest.size();
    newest.merge(second.row().text("tag"), second, NEWER);
    gathered(newest.size() - tags);
  }

  public void tally(RunTally tally) {
    List<String> field = List.of(tally.name(), VersionedJson.tally(tally));
    calls.add(LuaScript.PUT_NEWER_FIELDS.on(RedisKeys.TALLIES, keys.catalogLife(), field));
    catalogWrittenNanos = System.nanoTime() - CATALOG_EVERY_NANOS;
    gathered(1);
  }

  /** Appends to the feed. Unlike other writes, it is repeated if its flush is retried. */
  public void feed(FeedEntry entry) {
    feed.add(entry);
    gathered(1);
  }

  /** Erases at once, over this writer's connection. */
  public RedisEraser eraser() {
    return new RedisEraser(server, keys);
  }

  @Override
  public void flush() {
    if (gathered == 0) {
      return;
    }
    scoresByKey.forEach(this::putRaised);
    newestByFieldAndTag.forEach(this::putLiveState);
    // Indexes go first: --replace could not find a key that a crash had left out of its index.
    List<LuaScript.Call> all = new ArrayList<>();
    indexes.forEach(
        (index, members) ->
            all.add(LuaScript.ADD_MEMBERS.on(index.key, index.life, List.copyOf(members))));
    all.addAll(calls);
    server.write(
        () -> {
          writeCatalogIfDue();
          server.run(all);
          histories.send(server);
          sendFeed();
        });
    List.of(scoresByKey, newestByFieldAndTag, indexes).forEach(Map::clear);
    calls.clear();
    histories.clear();
    gathered = 0;
  }

  @Override
  public void waitOutRefusals() {
    server.waitOutRefusals();
  }

  @Override
  public void close() {
    server.close();
  }

  /** Stream by stream, so that trying one again does not repeat the others. */
  private void sendFeed() {
    while (!feed.isEmpty()) {
      String key = feed.get(0).key();
      server.each(
          feed.stream().filter(entry -> entry.key().equals(key)).toList(),
          (to, entry) -> to.xadd(key, CAPPED, entry.cells()));
      feed.removeIf(entry -> entry.key().equals(key));
    }
  }

  private void index(RankingKey ranking) {
    if (ranking.week()) {
      return;
    }
    String city = ranking.city();
    if (city != null) {
      index(RedisKeys.CITIES, keys.rankingLife(), city);
    }
    String days = city == null ? RedisKeys.HOT_DAYS : RedisKeys.topDays(city);
    index(days, keys.rankingLife(), ranking.day().toString());
  }

  private void putRaised(RankingKey ranking, Map<String, Long> scores) {
    List<String> pairs = new ArrayList<>();
    scores.keySet().removeIf(blocked.apply(ranking));
    scores.forEach((member, score) -> pairs.addAll(List.of(score.toString(), member)));
    putScores(ranking, pairs, BATCH, "existing");
  }

  /** Only the first piece of a whole ranking may create or replace its key. */
  private void putScores(RankingKey ranking, List<String> pairs, int atOnce, String first) {
    LuaScript script = ranking.week() ? LuaScript.RAISE_WEEK : LuaScript.RAISE_SCORES;
    for (int from = 0; from == 0 || from < pairs.size(); from += 2 * atOnce) {
      List<String> piece = new ArrayList<>(List.of(from == 0 ? first : "existing"));
      if (ranking.week()) {
        piece.add(Long.toString(ranking.day().toEpochDay()));
      }
      piece.addAll(pairs.subList(from, Math.min(pairs.size(), from + 2 * atOnce)));
      calls.add(script.on(ranking.in(keys), keys.rankingLife(), piece));
    }
  }

  private void putLiveState(String field, Map<String, Versioned> newestByTag) {
    List<String> pairs = new ArrayList<>();
    newestByTag.forEach((tag, second) -> pairs.addAll(List.of(tag, VersionedJson.second(second))));
    index(RedisKeys.FIELDS, LIVE_LIFE, field);
    calls.add(LuaScript.PUT_NEWER_FIELDS.on(RedisKeys.live(field), LIVE_LIFE, pairs));
  }

  private void index(String key, Duration life, String member) {
    indexes.computeIfAbsent(new Index(key, life), unused -> new LinkedHashSet<>()).add(member);
  }

  private void gathered(int writes) {
    gathered += writes;
    if (gathered >= BATCH) {
      flush();
    }
  }

  private void writeCatalogIfDue() {
    if (System.nanoTime() - catalogWrittenNanos >= CATALOG_EVERY_NANOS) {
      server.writeCatalog(catalog, keys.catalogLife());
      catalogWrittenNanos = System.nanoTime();
    }
  }
}
