package io.touchline.pipelines.io.stores;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lte;
import static io.touchline.pipelines.io.stores.Runs.call;
import static io.touchline.pipelines.io.stores.Runs.clear;
import static io.touchline.pipelines.io.stores.Runs.search;
import static io.touchline.pipelines.io.stores.Runs.view;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.graph.RejectionLimit;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.io.mongo.MongoSink;
import io.touchline.pipelines.io.redis.RedisSink;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.rows.Tables;
import io.touchline.stores.servers.ServerResults;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.construction.PipelineOptionsTranslation;
import org.apache.beam.sdk.util.construction.PipelineTranslation;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.resps.Tuple;

/** One replay of all four streams, read as the old jobs' readers read. */
class ReplayToServersTest {
  static final List<String> EVENTS =
      List.of(
          view("2025-03-09T00:00", "a_b", "c"),
          view("2025-03-15T23:59:59", "a", "b_c"),
          view("2025-03-15T10:00", "a", "b_c"),
          view("2025-03-12T10:00", "a", "c"),
          view("2025-03-08T23:59:59", "too early", "c"),
          search("2025-03-15T10:00", "007", "Boots"),
          search("2025-03-15T10:00", "007", "tickets"),
          search("2025-03-15T11:00", "007", "boots"),
          search("2025-03-15T11:00", "007", "boots"),
          clear("2025-03-15T12:00", "8"),
          search("2025-03-15T09:00", "8", "boots"),
          call("2025-03-13T00:00", "BaiDuTTS", 2),
          call("2025-03-13T23:58", "BaiDuTTS", 3),
          call("2025-03-15T12:00", "BaiDuTTS", 1),
          "{\"type\": \"call\"}");

  @TempDir private static Path folder;
  @AutoClose private static TestStores stores;
  private static Document alreadyThere;
  private static String[] input;

  @BeforeAll
  static void replay() throws IOException {
    stores = new TestStores(folder);
    alreadyThere = new Document("queryTime", local("2025-03-12T23:55")).append("baiduCount", 41);
    stores.collection("TTS_CALL_COUNT").insertOne(alreadyThere);
    input =
        new String[] {
          "--appEvents=" + Runs.file(folder, EVENTS),
          "--frames=" + Runs.file(folder, Runs.run(15, "7", 10, 8)),
          "--minUsers=1",
          Runs.MIRROR
        };
    Runs.replay(stores, input);
  }

  @Test
  void topTopicsAreOfTheDataDaysWindowAndConfuseNoUserWithATopic() {
    assertThat(stores.redis.zrevrangeWithScores("esf_010_uv_2025-03-15_mostPopularTopic", 0, 4))
        .containsExactly(new Tuple("c", 2.0), new Tuple("b_c", 1.0));
  }

  @Test
  void mongoDbAloneGivesTheTopTopicsThatRedisGives() {
    try (Results redis = ServerResults.open(stores.redisUrl, null);
        Results mongo = ServerResults.open(null, stores.mongoUrl)) {
      List<LocalDate> days = mongo.topicDays("010", Paging.first(99)).items();

      assertThat(mongo.cities(Paging.first(9)).items()).containsExactly("010");
      assertThat(days).hasSize(14).isEqualTo(redis.topicDays("010", Paging.first(99)).items());
      for (LocalDate day : days) {
        assertThat(mongo.topTopics("010", day, 5)).isEqualTo(redis.topTopics("010", day, 5));
      }
      assertThat(stores.collection("top_topics").listIndexes())
          .map(index -> index.getString("name"))
          .contains("city_1_day_1");
    }
  }

  @Test
  void searchesAtOneTimeAreBothKeptAndARepeatIsMergedOnce() {
    assertThat(stores.redis.hgetAll("touchline:history:007"))
        .containsOnly(
            entry("boots", "{\"last_time\":\"2025-03-15T11:00:00+08:00\",\"count\":2}"),
            entry("tickets", "{\"last_time\":\"2025-03-15T10:00:00+08:00\",\"count\":1}"));
    assertThat(stores.redis.exists("touchline:history:8")).isFalse();
    assertThat(stores.redis.zrevrangeWithScores("touchline:hot:2025-03-15", 0, 0))
        .containsExactly(new Tuple("boots", 2.0));
  }

  @Test
  void theCountStringHoldsTheDaysTotal() {
    assertThat(stores.redis.get("BaiDuTTSCount:2025-03-13:")).isEqualTo("5");
  }

  @Test
  void theChartGetsEveryDayWithItsLastFiveMinutesBesideItsOldRows() {
    List<Document> rows =
        stores
            .collection("TTS_CALL_COUNT")
            .find(
                and(
                    gte("queryTime", local("2025-03-12T23:55")),
                    lte("queryTime", local("2025-03-16T00:00"))))
            .into(new ArrayList<>());

    assertThat(rows).hasSize(1 + 3 * 289);
    assertThat(rows).map(row -> row.getDate("queryTime")).isSorted().doesNotHaveDuplicates();
    assertThat(rows)
        .allSatisfy(row -> assertThat(row).containsOnlyKeys("_id", "queryTime", "baiduCount"));
    assertThat(rows.get(0).getObjectId("_id")).isEqualTo(alreadyThere.getObjectId("_id"));
    assertThat(Stream.of(0, 1, 2, 288, 289, 290, 578).map(i -> describe(rows.get(i))))
        .containsExactly(
            "2025-03-12T23:55 41",
            "2025-03-13T00:00 0",
            "2025-03-13T00:05 2",
            "2025-03-13T23:55 2",
            "2025-03-13T23:59:59.999 5",
            "2025-03-14T00:00 0",
            "2025-03-14T23:59:59.999 0");
    assertThat(stores.collection("TTS_CALL_COUNT").listIndexes())
        .map(index -> index.getString("name"))
        .contains("query_time_idx");
  }

  @Test
  void theReaderGivesSessionsLiveStatesAndTallies() {
    try (Results results = stores.results()) {
      assertThat(results.rows(Tables.SESSIONS, Filter.ALL, Paging.first(9)).items())
          .singleElement()
          .returns(100L, session -> (Long) session.get("frames"))
          .returns(Samples.NOON, session -> session.time("start"));
      assertThat(results.rows(Tables.SECONDS, Filter.ALL, Paging.first(99)).items())
          .hasSize(10)
          .endsWith(results.latest("1").get(0));
      assertThat(results.health().tallies())
          .contains(
              new RunTally("frames", 100, 100, 0, 0, 0, null, List.of()),
              new RunTally(
                  "calls", 4, 3, 0, 0, 1, null, List.of(), List.of(), results.rejectedReasons()));
      assertThat(results.rejectedReasons()).singleElement().returns(1L, RejectedReason::count);
    }
  }

  @Test
  void replayingAgainChangesNothing() throws IOException {
    var redis = stores.redisContents();
    var mongo = stores.mongoContents();

    Runs.replay(stores, input);

    assertThat(stores.redisContents()).isEqualTo(redis);
    assertThat(stores.mongoContents()).isEqualTo(mongo);
  }

  @Test
  void theJobHoldsNoPassword() {
    List<String> arguments = new ArrayList<>(List.of(input));
    arguments.add("--redis=redis://:hunter2@localhost");
    arguments.add("--mongo=mongodb://app:hunter2@localhost/club");
    arguments.addAll(List.of("--redisFeed", "--replace"));
    TouchlineOptions options = Runs.options(arguments);
    Pipeline pipeline = Pipeline.create(options);
    new Plan(options).connect(pipeline);

    assertThat(PipelineTranslation.toProto(pipeline).toByteString().toString(ISO_8859_1))
        .contains("Redis/feed", "Mongo/counts")
        .doesNotContain("hunter2");
    assertThat(PipelineOptionsTranslation.toJson(options))
        .contains("app:")
        .doesNotContain("hunter2");
    // The proto holds functions compressed, so they are looked at as they are too.
    List<String> functions = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof ParDo.MultiOutput<?, ?> step) {
              var bytes = new ByteArrayOutputStream();
              try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(step.getFn());
              } catch (IOException e) {
                throw new AssertionError(e);
              }
              functions.add(bytes.toString(ISO_8859_1));
            }
          }
        });
    assertThat(functions)
        .anyMatch(bytes -> bytes.contains("localhost"))
        .noneMatch(bytes -> bytes.contains("hunter2"));
  }

  private static Instant local(String time) {
    return LocalDateTime.parse(time).atZone(Samples.ZONE).toInstant();
  }

  private static String describe(Document row) {
    return LocalDateTime.ofInstant(row.getDate("queryTime").toInstant(), Samples.ZONE)
        + " "
        + row.getInteger("baiduCount");
  }

  @Test
  void topicsOfAnotherWindowAreNotMixedWithTheStored() throws IOException {
    String redis = "--redis=" + stores.redisUrl;
    for (String store : List.of(redis, "--mongo=" + stores.mongoUrl)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> checkThreeDays(store, "--topKey=" + RedisKeys.DEFAULT_TOP_KEY))
          .withMessageContainingAll("top topics of 7 days", "give --uvDays=7");
    }
    checkThreeDays(redis, "--topKey=three:{cityCode}:{day}");
  }

  private static void checkThreeDays(String store, String key) throws IOException {
    TouchlineOptions options = Runs.options(List.of(store, key, "--uvDays=3"));
    RunSettings run =
        new RunSettings(
            false,
            Samples.ZONE,
            Set.of(StreamName.VIEWS),
            Map.of("uvDays", 3),
            0,
            RejectionLimit.NONE);
    RedisSink.of(options, run, Optional.empty())
        .or(() -> MongoSink.of(options, run))
        .orElseThrow()
        .check();
  }
}
