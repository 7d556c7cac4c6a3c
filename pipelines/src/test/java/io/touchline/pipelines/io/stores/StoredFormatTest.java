package io.touchline.pipelines.io.stores;

import static io.touchline.pipelines.io.stores.Samples.CATALOG;
import static io.touchline.pipelines.io.stores.Samples.DAY;
import static io.touchline.pipelines.io.stores.Samples.NOON;
import static io.touchline.pipelines.io.stores.Samples.effort;
import static io.touchline.pipelines.io.stores.Samples.history;
import static io.touchline.pipelines.io.stores.Samples.second;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.forget.Forgetting;
import io.touchline.pipelines.forget.NamedPlaces;
import io.touchline.pipelines.forget.Wish;
import io.touchline.stores.mongo.ChartCounter;
import io.touchline.stores.mongo.Documents;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoForgotten;
import io.touchline.stores.mongo.MongoWriter;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.RejectedRecord;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.redis.RankingKey;
import io.touchline.stores.redis.RedisForgotten;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.function.IOConsumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples are what format 1 looks like on the servers. They never change. */
class StoredFormatTest {
  private static final Paging ALL = Paging.first(10);
  private static final RunTally TALLY =
      new RunTally("calls", 9, 7, 1, 0, 1, new RunTally.Progress(1000, 9000, 8750), List.of());

  private static final RunTally VIEWS = new RunTally("views", 4, 4, 0, 0, 0, null, List.of());

  @AutoClose private TestStores stores;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    stores = new TestStores(folder);
  }

  @Test
  void theStoredSamplesOpen() throws IOException {
    sample("redis").forEach((key, typed) -> load(key, (Document) typed));
    loadMongo("mongo");

    try (Results results = ServerResults.open(stores.redisUrl, stores.mongoUrl, 1);
        Results mongoAlone = ServerResults.open(null, stores.mongoUrl)) {
      assertThat(results.topicDays("010", ALL).items()).containsExactly(DAY);
      assertThat(results.topTopics("010", DAY, 1))
          .containsExactly(Row.of(Tables.TOP_TOPICS, "010", DAY, 1L, "derby", 3L));
      assertThat(results.searchDays(ALL).items()).containsExactly(DAY);
      assertThat(results.hotSearches(DAY, 5))
          .containsExactly(Row.of(Tables.HOT_SEARCHES, DAY, 1L, "boots", 2L));
      assertThat(results.history("007"))
          .containsExactly(Row.of(Tables.SEARCH_HISTORY, "007", 1L, "boots", NOON, 1L));
      assertThat(results.counts("tts", Instant.EPOCH, NOON.toInstant(), ALL).items())
          .containsExactly(Row.of(Tables.COUNTS, "tts", DAY, NOON, 7L));
      assertThat(results.rows(Tables.EFFORTS, Filter.ALL, ALL).items())
          .containsExactly(effort(0, 3, 30).row());
      assertThat(results.rejected(null, null, ALL).items())
          .containsExactly(
              new RejectedRecord("calls", "not JSON: oops", "calls.jsonl", null, "oops"));
      for (Results store : List.of(results, mongoAlone)) {
        assertThat(store.latest("1")).containsExactly(second("1", "7", 0, 2.5, 10).row());
        assertThat(store.health())
            .isEqualTo(
                new Health(
                    true,
                    Instant.ofEpochMilli(9000),
                    List.of(TALLY),
                    Map.of("timeZone", "Asia/Shanghai", "topN", 5)));
      }
    }
  }

  @Test
  void theWritersStillWriteTheSamples() throws IOException {
    try (RedisWriter redis = stores.redisWriter(CATALOG);
        MongoWriter mongo = stores.mongoWriter(CATALOG)) {
      redis.topTopics("010", DAY, List.of("derby", "kit"), new long[] {3, 1});
      redis.hotSearches(DAY, List.of("boots"), new long[] {2});
      redis.history("007", history(1, "boots"));
      redis.count("tts", DAY, 7);
      redis.second(second("1", "7", 0, 2.5, 10));
      redis.tally(TALLY);
      redis.flush();
      mongo.row(second("1", "7", 0, 2.5, 10));
      mongo.row(effort(0, 3, 30));
      mongo.count(Documents.count("tts", DAY, NOON.toInstant(), 7));
      ChartCounter chart = new ChartCounter("tts", "TTS_CALL_COUNT", "baiduCount");
      mongo.chartCount(chart, NOON.toInstant(), 7);
      RawRecord raw = RawRecord.of("calls.jsonl", "oops");
      mongo.rejected(new Envelope(StreamName.CALLS, "not JSON: oops", raw).toJson());
      mongo.tally(TALLY);
      mongo.flush();
    }
    Map<String, List<Document>> collections = stores.mongoContents();
    collections.values().removeIf(List::isEmpty);

    assertThat(Map.<String, Object>copyOf(stores.redisContents())).isEqualTo(sample("redis"));
    assertThat(Map.<String, Object>copyOf(collections)).isEqualTo(sample("mongo"));
  }

  @Test
  void theNewestWeekOfQueriesIsWrittenAndReadAsItsSample() throws IOException {
    RankingKey week = new RankingKey(null, DAY, true);
    RankingKey earlier = new RankingKey(null, DAY.minusDays(1), true);
    try (RedisWriter redis = stores.redisWriter(CATALOG);
        Results results = stores.results()) {
      redis.ranking(earlier, List.of("old"), new long[] {9});
      redis.ranking(week, List.of("kit", "球衣"), new long[] {3, 4});
      redis.ranking(earlier, List.of("late"), new long[] {9});
      redis.raise(earlier, List.of("later"), new long[] {9});
      redis.raise(new RankingKey(null, DAY.plusDays(1), true), List.of("part"), new long[] {9});
      redis.raise(week, List.of("kit", "球衣"), new long[] {5, 3});
      redis.flush();

      assertThat(stores.redisContents().get("touchline:suggestions"))
          .isEqualTo(sample("redis-suggestions").get("touchline:suggestions"));
      assertThat(results.suggestions(new QueryPrefix(""))).containsExactly("kit", "球衣");
    }
  }

  @Test
  void aNewerFormatIsNeitherReadNorWritten() {
    stores.redis.hset("touchline:meta", "format", "2");
    stores.collection("touchline").insertOne(new Document("_id", "format").append("value", "2"));

    try (Results results = stores.results();
        RedisWriter redis = stores.redisWriter(CATALOG);
        MongoWriter mongo = stores.mongoWriter(CATALOG)) {
      redis.count("tts", DAY, 1);
      mongo.row(second("1", "7", 0, 1, 1));
      for (ThrowingCallable use :
          List.<ThrowingCallable>of(
              () -> Runs.sink("--redis=" + stores.redisUrl).check(),
              () -> Runs.sink("--mongo=" + stores.mongoUrl).check(),
              () -> results.history("007"),
              results::rejectedCounts,
              redis::flush,
              mongo::flush)) {
        assertThatIllegalStateException()
            .isThrownBy(use)
            .withMessageContainingAll("format 2", "upgrade");
      }
    }
    assertThat(stores.redisContents())
        .isEqualTo(Map.of("touchline:meta", Map.of("hash", Map.of("format", "2"))));
    assertThat(stores.mongoContents()).containsOnlyKeys("touchline");
  }

  @Test
  void topTopicsAreWrittenAndReadAsTheirSample() throws IOException {
    try (MongoWriter mongo = stores.mongoWriter(Samples.keeping(5));
        Results results = ServerResults.open(null, stores.mongoUrl)) {
      mongo.topTopics("010", DAY, List.of("derby", "kit"), new long[] {3, 1});
      mongo.tally(VIEWS);
      mongo.flush();

      assertThat(stores.documents("top_topics"))
          .isEqualTo(sample("mongo-top-topics").get("top_topics"));
      assertThat(results.topTopics("010", DAY, 5))
          .containsExactly(
              Row.of(Tables.TOP_TOPICS, "010", DAY, 1L, "derby", 3L),
              Row.of(Tables.TOP_TOPICS, "010", DAY, 2L, "kit", 1L));
      assertThat(results.topTopics("010", DAY.minusDays(1), 5)).isEmpty();
    }
  }

  @Test
  void aMongoDbThatGotViewsBeforeItKeptTopTopicsSaysThatTheyAreMissing() throws IOException {
    loadMongo("mongo");
    try (Results results = ServerResults.open(null, stores.mongoUrl);
        MongoWriter older = stores.mongoWriter(CATALOG);
        MongoWriter newer = stores.mongoWriter(Samples.keeping(5))) {
      assertThat(results.cities(ALL).items()).as("with no views, none are missing").isEmpty();

      older.tally(VIEWS);
      older.flush();
      assertThatIllegalStateException()
          .isThrownBy(() -> results.cities(ALL))
          .withMessageContainingAll("older Touchline", "--redis", "replay");

      newer.topTopics("010", DAY, List.of("derby"), new long[] {3});
      newer.flush();
      assertThat(results.topTopics("010", DAY, 5)).hasSize(1);
      assertThatIllegalStateException()
          .isThrownBy(() -> results.topTopics("010", DAY.minusDays(1), 5))
          .withMessageContaining("older Touchline read up to 2");

      stores.collection("touchline").deleteOne(new Document("_id", "topTopicsSince"));
      assertThat(results.topTopics("010", DAY.minusDays(1), 5)).isEmpty();
    }
  }

  @Test
  void theListsOfTheForgottenAreReadAndWrittenAsTheirSamples() throws IOException {
    sample("redis-forgotten").forEach((key, typed) -> load(key, (Document) typed));
    loadMongo("mongo-forgotten");
    Map<String, String> hash = stores.redis.hgetAll("touchline:forgotten");
    List<Document> documents = stores.documents("forgotten");

    try (ForgottenList redis =
            new RedisForgotten(new RedisServer(RedisServer.address(stores.redisUrl)));
        MongoForgotten mongo = new MongoForgotten(MongoAddress.parse(stores.mongoUrl))) {
      for (ForgottenList list : List.of(redis, mongo)) {
        Forgotten stored = list.read();
        assertThat(stored.hasUser("fan-1")).isTrue();
        assertThat(stored.hasPlayer("Ana")).isTrue();
        assertThat(stored.hasFrame("7", 3000, null)).isTrue();
        assertThat(list.revision()).isEqualTo(hash.get("revision"));
        IOConsumer.forEach(stored.people(), list::put);
        assertThat(list.revision()).isNotEqualTo(hash.get("revision"));
      }
      hash.put("revision", redis.revision());
      documents.stream()
          .filter(one -> one.get("_id").equals("revision"))
          .forEach(one -> one.put("value", mongo.revision()));
    }
    assertThat(stores.redis.hgetAll("touchline:forgotten")).isEqualTo(hash);
    assertThat(stores.documents("forgotten")).isEqualTo(documents);
  }

  @Test
  void peopleAreForgottenInTheStoredSamplesButNotInAMistypedDatabase() throws IOException {
    sample("redis").forEach((key, typed) -> load(key, (Document) typed));
    Wish user = new Wish(false, "007", false, false);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> forget(user))
        .withMessageContainingAll("MongoDB", "holds nothing of Touchline's");
    loadMongo("mongo");
    // With no live run in the catalogs, none is waited for.
    stores.redis.hdel("touchline:meta", "settings:live");
    stores.collection("touchline").deleteOne(new Document("_id", "settings:live"));

    forget(user);
    forget(new Wish(true, "7", false, false));

    assertThat(stores.redisContents())
        .doesNotContainKeys(
            "touchline:history:007", "touchline:history-state:007", "touchline:live:1")
        .containsKeys("touchline:hot:2025-03-15");
    assertThat(stores.documents(Tables.SECONDS)).isEmpty();
    assertThat(stores.documents(Tables.EFFORTS)).isEmpty();
    assertThat(stores.documents("rejected")).hasSize(1);
  }

  private void forget(Wish wish) throws IOException {
    // Forgetting needs commands that the proxy's user lacks.
    String redis = "--redis=redis://127.0.0.1:" + stores.redisServer.port();
    TouchlineOptions options =
        PipelineOptionsFactory.fromArgs(redis, "--mongo=" + stores.mongoUrl)
            .as(TouchlineOptions.class);
    try (NamedPlaces places = new NamedPlaces(wish, options)) {
      new Forgetting(wish, places, options).run((place, found) -> {});
    }
  }

  private void loadMongo(String sample) throws IOException {
    Document mongo = sample(sample);
    mongo
        .keySet()
        .forEach(name -> stores.collection(name).insertMany(mongo.getList(name, Document.class)));
  }

  private void load(String key, Document typed) {
    if (typed.containsKey("string")) {
      stores.redis.set(key, typed.getString("string"));
    }
    typed.getList("set", String.class, List.of()).forEach(member -> stores.redis.sadd(key, member));
    typed
        .get("hash", new Document())
        .forEach((f, value) -> stores.redis.hset(key, f, (String) value));
    typed
        .get("zset", new Document())
        .forEach((m, score) -> stores.redis.zadd(key, (Double) score, m));
  }

  private static Document sample(String store) throws IOException {
    return Document.parse(
        Files.readString(Path.of("src/test/resources/format-1", store + ".json")));
  }
}
