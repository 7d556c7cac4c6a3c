package io.touchline.pipelines.io.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.io.brokers.Brokers;
import io.touchline.pipelines.lists.ShownResults;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.read.Results;
import io.touchline.stores.redis.RankingKey;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.servers.ServerResults;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The blocklist and the ranking over all cities, in the keys that readers read directly. */
class BlockedInStoresTest {
  private final OffsetDateTime then = OffsetDateTime.now(Samples.ZONE).minusHours(1);
  private final LocalDate day = then.toLocalDate();
  private final String allCities = "esf_*_uv_" + day + "_mostPopularTopic";
  private static final List<String> OPTIONS =
      List.of("--topN=1", "--uvDays=1", "--minUsers=1", "--historySize=1");

  @TempDir Path folder;

  /** Spam leads every list. The user u1 views in two cities. */
  private List<String> events() {
    List<String> events = new ArrayList<>();
    for (String user : List.of("u1", "u2", "u3")) {
      events.add(Runs.view(then.toString(), user, "spam"));
      events.add(Runs.search(then.toString(), user, "spam"));
    }
    events.add(Runs.view(then.toString(), "u1", "kit"));
    events.add(Runs.view(then.toString(), "u1", "kit").replace("\"010\"", "\"*\""));
    events.add(Runs.view(then.toString(), "u2", "kit").replace("\"010\"", "\"*\""));
    events.add(Runs.search(then.minusSeconds(then.getSecond()).toString(), "u1", "kit"));
    return events;
  }

  @Test
  void aReplayTakesWhatIsBlockedOutOfRedisAndReadersRefillTheirLists() throws Exception {
    String input = "--appEvents=" + Runs.file(folder, events());
    String list = Runs.file(folder, List.of("spam")).toString();
    try (TestStores stores = new TestStores(folder);
        Results shown = ShownResults.of(stores.results(), list, null)) {
      Runs.replay(stores, with(input, "--allCities"));
      assertThat(lists(stores)).allMatch(names -> names.get(0).equals("spam"));
      assertThat(shown.topTopics("*", day, 1))
          .singleElement()
          .matches(row -> row.values().equals(List.of("*", day, 1L, "kit", 2L)));
      assertThat(shown.topTopics("**", day, 1)).hasSize(1);
      assertThat(shown.hotSearches(day, 1)).map(row -> row.text("query")).containsExactly("kit");

      Runs.replay(stores, with(input, "--allCities", "--blocklist=" + list));
      assertThat(lists(stores)).containsOnly(List.of("kit"));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> Runs.replay(stores, with(input)))
          .withMessageContaining("give --allCities");
    }
  }

  @Test
  void aWeekWhoseQueriesAreAllBlockedStillEndsTheOneBefore() throws Exception {
    try (TestStores stores = new TestStores(folder)) {
      try (RedisWriter earlier = stores.redisWriter(Catalog.BARE)) {
        earlier.ranking(
            new RankingKey(null, day.minusDays(7), true), List.of("old"), new long[] {3});
        earlier.flush();
      }
      Path searches = Runs.file(folder, List.of(Runs.search(then.toString(), "u1", "spam")));

      Runs.replay(
          stores,
          with("--searches=" + searches, "--blocklist=" + Runs.file(folder, List.of("spam"))));

      assertThat(stores.scores("touchline:suggestions")).containsOnlyKeys("");
    }
  }

  @Test
  void aLiveRunFollowsTheFileBothWaysWhileItIsIdle() throws Exception {
    Path list = Runs.file(folder, List.of("kit", "old"));
    String topic = Brokers.newTopic(1);
    try (var producer = Brokers.producer(Map.of())) {
      for (String event : events()) {
        var unused = producer.send(new ProducerRecord<>(topic, event));
      }
    }
    try (TestStores stores = new TestStores(folder);
        Results mongo =
            ShownResults.of(
                ServerResults.open(null, stores.mongoUrl),
                Runs.file(folder, List.of("spam")).toString(),
                null)) {
      LocalDate longAgo = day.minusDays(7);
      try (RedisWriter earlier = stores.redisWriter(Catalog.BARE)) {
        earlier.hotSearches(longAgo, List.of("old", "spam", "kit"), new long[] {3, 2, 1});
        earlier.flush();
      }
      TouchlineOptions options =
          Runs.options(
              stores,
              with(
                  "--appEvents=kafka://" + Brokers.kafka() + "/" + topic,
                  "--allCities",
                  "--blocklist=" + list,
                  "--blockOnRun=false"));
      Pipeline pipeline = Pipeline.create(options);
      new Plan(options).prepare(pipeline);
      PipelineResult job = pipeline.run();
      try {
        await()
            .atMost(OwnServer.PATIENCE)
            .untilAsserted(() -> assertThat(lists(stores)).containsOnly(List.of("spam")));

        Path next =
            Files.setLastModifiedTime(
                Runs.file(folder, List.of("spam", "old")), FileTime.fromMillis(0));
        Files.move(next, list, StandardCopyOption.ATOMIC_MOVE);
        await()
            .atMost(OwnServer.PATIENCE)
            .untilAsserted(
                () -> {
                  assertThat(lists(stores)).containsOnly(List.of("kit"));
                  assertThat(stores.redis.zscore(allCities, "kit")).isEqualTo(2);
                  assertThat(stores.redis.zrevrange("touchline:hot:" + longAgo, 0, -1))
                      .doesNotContain("old", "spam");
                  assertThat(mongo.topTopics("*", day, 1))
                      .map(row -> row.text("topic"))
                      .containsExactly("kit");
                });
      } finally {
        job.cancel();
      }
    }
  }

  private List<List<String>> lists(TestStores stores) {
    return List.of(
        stores.redis.zrevrange(allCities, 0, -1),
        stores.redis.zrevrange(allCities.replace("*", "010"), 0, -1),
        stores.redis.zrevrange("touchline:hot:" + day, 0, -1),
        stores.redis.zrevrangeByScore("touchline:suggestions", 9, 1),
        List.copyOf(stores.redis.hkeys("touchline:history:u1")));
  }

  private static String[] with(String... more) {
    List<String> all = new ArrayList<>(OPTIONS);
    all.addAll(List.of(more));
    return all.toArray(String[]::new);
  }
}
