package io.touchline.stores.servers;

import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoReader;
import io.touchline.stores.read.CallTotals;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Lately;
import io.touchline.stores.read.Losses;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.RejectedRecord;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.read.Suggester;
import io.touchline.stores.redis.RedisReader;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.rows.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results in Redis and MongoDB. Given only one of them, it answers with what that one holds.
 */
public final class ServerResults implements Results {
  private final Optional<RedisReader> redis;
  private final Optional<MongoReader> mongo;
  private final @Nullable Integer minUsers;
  private final Optional<Suggester> suggester;

  private ServerResults(
      Optional<ServerAddress> redis, Optional<ServerAddress> mongo, @Nullable Integer minUsers) {
    this.minUsers = minUsers;
    this.redis = redis.map(RedisServer::new).map(RedisReader::new);
    this.mongo = mongo.map(MongoReader::new);
    suggester = this.redis.map(store -> new Suggester(null, store::suggestions));
  }

  /** Takes the values of {@code --redis} and {@code --mongo}. Connects to neither yet. */
  public static Results open(@Nullable String redisUri, @Nullable String mongoUri) {
    return open(redisUri, mongoUri, null);
  }

  /** The same, with {@link #minUsers} in place of the run's own unless it is null. */
  public static Results open(
      @Nullable String redisUri, @Nullable String mongoUri, @Nullable Integer minUsers) {
    if (redisUri == null && mongoUri == null) {
      throw new IllegalArgumentException("give --redis, --mongo or both");
    }
    return new ServerResults(
        Optional.ofNullable(redisUri).map(RedisServer::address),
        Optional.ofNullable(mongoUri).map(MongoAddress::parse),
        minUsers);
  }

  @Override
  public Page<Row> rows(String table, Filter filter, Paging paging) {
    return mongo.map(store -> store.rows(table, filter, paging)).orElse(Page.empty());
  }

  @Override
  public Page<String> fields(Paging paging) {
    return page(
        mongo.map(MongoReader::fields).orElseGet(() -> askRedis(RedisReader::fields)), paging);
  }

  @Override
  public List<Row> latest(String field) {
    List<Row> rows = askRedis(store -> store.latest(field));
    return Lately.of(rows.isEmpty() ? mongo.map(store -> store.latest(field)).orElse(rows) : rows);
  }

  @Override
  public Page<String> cities(Paging paging) {
    return page(either(RedisReader::cities, MongoReader::cities), paging);
  }

  @Override
  public Page<LocalDate> topicDays(String city, Paging paging) {
    return page(either(r -> r.topicDays(city), m -> m.topicDays(city)), paging);
  }

  @Override
  public List<Row> topTopics(String city, LocalDate day, int most) {
    return either(r -> r.topTopics(city, day, most), m -> m.topTopics(city, day, most));
  }

  @Override
  public int minUsers() {
    return minUsers != null
        ? minUsers
        : redis.map(RedisReader::minUsers).orElse(Privacy.DEFAULT_MIN_USERS);
  }

  @Override
  public Page<LocalDate> searchDays(Paging paging) {
    return page(askRedis(store -> store.searchDays(minUsers())), paging);
  }

  @Override
  public List<Row> hotSearches(LocalDate day, int most) {
    return askRedis(store -> store.hotSearches(day, most, minUsers()));
  }

  @Override
  public List<Row> history(String user) {
    return Privacy.isShared(user) ? List.of() : askRedis(store -> store.history(user));
  }

  @Override
  public Stream<String> suggestions(QueryPrefix prefix) {
    return suggester.map(one -> one.matching(prefix, minUsers())).orElse(Stream.of());
  }

  @Override
  public Page<String> counters(Paging paging) {
    return page(
        mongo.map(MongoReader::counters).orElseGet(() -> askRedis(RedisReader::counters)), paging);
  }

  @Override
  public Optional<Instant> lastCount(String counter) {
    if (mongo.isPresent()) {
      return mongo.get().lastCount(counter);
    }
    return newestTime(
        askRedis(store -> store.dayCounts(counter)).stream()
            .filter(row -> !row.day("day").isAfter(LocalDate.now(row.time("time").getOffset())))
            .toList());
  }

  @Override
  public Page<Row> counts(String counter, Instant from, Instant to, Paging paging) {
    if (mongo.isPresent()) {
      return mongo.get().counts(counter, from, to, paging);
    }
    Filter range = new Filter(null, null, from, to);
    return Page.of(
        askRedis(store -> store.dayCounts(counter)).stream().filter(range::matches), paging);
  }

  /** Redis has today's count sooner, but keeps no day for long. */
  @Override
  public CallTotals callTotals(String counter, LocalDate day) {
    CallTotals totals =
        CallTotals.of(
            day,
            Stream.concat(
                askRedis(store -> store.dayCounts(counter)).stream(),
                mongo.stream().flatMap(store -> store.monthCounts(counter, day).stream())));
    return mongo.isPresent() ? totals : new CallTotals(totals.day(), null);
  }

  @Override
  public Health health() {
    // Both are asked, so that this fails if either is down.
    Optional<Health> inRedis = redis.map(RedisReader::health);
    Optional<Health> inMongo = mongo.map(MongoReader::health);
    return inRedis
        .filter(health -> !health.tallies().isEmpty())
        .or(() -> inMongo)
        .or(() -> inRedis)
        .orElseThrow();
  }

  /** Asks only the store that gives the table's rows, so that the other may be down. */
  @Override
  public Health healthOf(String table) {
    boolean inRedis = List.of("views", "searches").contains(Losses.streamOf(table));
    return inRedis || mongo.isEmpty()
        ? either(RedisReader::health, MongoReader::health)
        : mongo.get().health();
  }

  @Override
  public Page<RejectedRecord> rejected(
      @Nullable String stream, @Nullable String why, Paging paging) {
    return mongo.map(store -> store.rejected(stream, why, paging)).orElse(Page.empty());
  }

  /** Those of the tallies: MongoDB's records are of every run, and identical ones stand once. */
  @Override
  public List<RejectedReason> rejectedReasons() {
    return RejectedReason.summed(health().tallies().stream().flatMap(this::reasons));
  }

  /** A tally of the first release has no reasons, or has them only since the upgrade. */
  private Stream<RejectedReason> reasons(RunTally tally) {
    long rest = tally.rejected() - tally.explained();
    if (rest <= 0) {
      return tally.reasons().stream();
    } else if (tally.reasons().isEmpty() && mongo.isPresent()) {
      return mongo.get().rejectedKinds().stream()
          .filter(one -> one.stream().equals(tally.stream()));
    }
    return Stream.concat(
        tally.reasons().stream(),
        Stream.of(new RejectedReason(tally.stream(), RejectedReason.UNKNOWN, rest)));
  }

  @Override
  public Map<String, String> absent() {
    if (mongo.isEmpty()) {
      return Map.of(
          "sessions", "Redis holds no sessions; give touchline serve --mongo too.",
          "rejected", "Redis holds no rejected records; give touchline serve --mongo too.");
    }
    return redis.isPresent()
        ? Map.of()
        : Map.of("searches", "MongoDB holds no searches; give touchline serve --redis too.");
  }

  @Override
  public void close() {
    suggester.ifPresent(Suggester::close);
    redis.ifPresent(reader -> reader.server().close());
    mongo.ifPresent(MongoReader::close);
  }

  private <T> List<T> askRedis(Function<RedisReader, List<T>> question) {
    return redis.map(question).orElse(List.of());
  }

  /** Asks Redis if it is given, since it ranks every topic and not only the first few. */
  private <T> T either(Function<RedisReader, T> ofRedis, Function<MongoReader, T> ofMongo) {
    return redis.map(ofRedis).or(() -> mongo.map(ofMongo)).orElseThrow();
  }

  private static <T> Page<T> page(List<T> all, Paging paging) {
    return Page.of(all.stream(), paging);
  }

  private static Optional<Instant> newestTime(List<Row> rows) {
    return rows.stream().map(row -> row.time("time").toInstant()).max(Comparator.naturalOrder());
  }
}
