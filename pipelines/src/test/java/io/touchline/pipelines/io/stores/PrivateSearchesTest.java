package io.touchline.pipelines.io.stores;

import static io.touchline.pipelines.io.stores.Runs.search;
import static io.touchline.pipelines.io.stores.Samples.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.touchline.events.Placeholders;
import io.touchline.events.Texts;
import io.touchline.ranking.HotSearches;
import io.touchline.ranking.SearchWeek;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.read.QueryKey;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.Suggester;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Redis holds of searches, and what its reader shows. */
class PrivateSearchesTest {
  private static final Paging ALL = Paging.first(9);
  private static final String NAME = "ann lee 555 0100";

  @TempDir private Path folder;
  @AutoClose private TestStores stores;

  @BeforeEach
  void open() throws IOException {
    stores = new TestStores(folder);
  }

  @Test
  void aRunStoresNoRareQueryOutsideItsHistoryAndRemovesASharedHistory() throws IOException {
    writeAsTheFirstReleaseDid(DAY.minusDays(9));
    stores.redis.hset("touchline:history:null", "not", "ours");
    Path events =
        Runs.file(
            folder,
            List.of(
                search("2025-03-14T10:00", "a", NAME),
                search("2025-03-15T10:00", "a", NAME),
                search("2025-03-09T10:00", "a", "bus"),
                search("2025-03-12T10:00", "b", "bus"),
                search("2025-03-15T10:00", "c", "bus"),
                search("2025-03-15T10:00", "undefined", "kit"),
                search("2025-03-15T10:00", "a", "kit"),
                search("2025-03-15T10:00", "b", "kit"),
                search("2025-03-15T10:00", "c", "kit")));

    Runs.replay(stores, "--searches=" + events);

    assertThat(stores.scores("touchline:hot:" + DAY)).isEqualTo(Map.of("kit", 3.0));
    assertThat(stores.redis.smembers("touchline:index:hot"))
        .contains("2025-03-15")
        .doesNotContain("2025-03-14");
    assertThat(stores.redis.hkeys("touchline:history:a")).containsOnly(NAME, "kit", "bus");
    assertThat(stores.scores("touchline:suggestions"))
        .isEqualTo(Map.of("kit", 3.0, "bus", 3.0, "", -1.0 * DAY.toEpochDay()));
    try (Results results = stores.results()) {
      assertThat(results.suggestions(new QueryPrefix(""))).containsExactly("kit", "bus");
    }
    assertThatThrownBy(() -> Runs.replay(stores, "--searches=" + events, "--typingPause=4s"))
        .hasMessageContaining("counted with --typingPause=0s, not 4s");
    assertThat(stores.redisContents().keySet())
        .contains("touchline:history:null")
        .noneMatch(key -> key.endsWith(":undefined") || key.endsWith("2025-03-14"));
  }

  @Test
  void aReaderHoldsBackWhatTheFirstReleaseStoredUnlessItOrARunSaysOtherwise() throws IOException {
    writeAsTheFirstReleaseDid(DAY);
    try (Results results = stores.results();
        Results everything = ServerResults.open(stores.redisUrl, null, 1)) {
      assertThat(results.searchDays(ALL).items()).containsExactly(DAY);
      assertThat(results.hotSearches(DAY, 5))
          .containsExactly(Row.of(Tables.HOT_SEARCHES, DAY, 1L, "kit", 3L));
      assertThat(results.hotSearches(DAY.plusDays(1), 5)).isEmpty();
      assertThat(results.history("undefined")).isEmpty();
      assertThat(results.suggestions(new QueryPrefix(""))).containsExactly("kit");
      assertThat(everything.searchDays(ALL).items()).hasSize(2);
      assertThat(everything.hotSearches(DAY, 5)).hasSize(3);

      Path search = Runs.file(folder, List.of(search("2025-03-01T10:00", "new", "bus")));
      Runs.replay(stores, "--searches=" + search, "--minUsers=2");
      Runs.replay(
          stores, "--views=" + Runs.file(folder, List.of(Runs.view("2025-03-01T10:00", "a", "t"))));

      assertThat(results.hotSearches(DAY, 5))
          .map(row -> row.text("query"))
          .containsExactly("kit", "boots");
    }
  }

  @Test
  void aRefusedReplayShowsNoMoreAndRemovesTheSharedHistoryUnderTheStoredKey() throws IOException {
    var names = new RedisKeys.Names(RedisKeys.DEFAULT_TOP_KEY, "past:{user}", 7);
    try (RedisWriter writer =
        new RedisWriter(
            RedisServer.address(stores.redisUrl),
            names,
            names.addTo(Samples.CATALOG, false, true))) {
      writer.hotSearches(DAY, List.of("kit", NAME), new long[] {3, 1});
      writer.history("undefined", Samples.history(1, NAME));
      writer.flush();
    }
    stores.redis.hset("touchline:history:undefined", "not", "ours");
    Path broken = Runs.file(folder, List.of(search("2025-03-15T10:00", "a", "bus"), "{}", "{}"));

    assertThatThrownBy(() -> Runs.replay(stores, "--searches=" + broken, "--minUsers=1"))
        .hasMessageContaining("--maxRejected");

    try (Results results = stores.results()) {
      assertThat(results.hotSearches(DAY, 5)).map(row -> row.text("query")).containsExactly("kit");
    }
    assertThat(stores.redis.keys("*:undefined")).containsExactly("touchline:history:undefined");
  }

  @Test
  void readersAndThePipelineAgreeOnTheRules() {
    assertThat(Privacy.PLACEHOLDERS)
        .map(id -> id.toLowerCase(Locale.ROOT))
        .isEqualTo(Placeholders.ALL);
    assertThat(Privacy.DEFAULT_MIN_USERS).isEqualTo(HotSearches.DEFAULT_MIN_USERS);
    assertThat(Suggester.DAYS).isEqualTo(SearchWeek.DAYS);
    for (int c = 0; c < 0x20000; c++) {
      String typed = "a" + Character.toString(c) + "b";
      if (!QueryKey.of(typed).equals(QueryKey.of(Texts.normalizeQuery(typed)))) {
        throw new AssertionError("a query and its prefix differ at U+" + Integer.toHexString(c));
      }
    }
  }

  private void writeAsTheFirstReleaseDid(LocalDate day) {
    try (RedisWriter writer = stores.redisWriter(Samples.CATALOG)) {
      writer.hotSearches(day, List.of("kit", "boots", NAME), new long[] {3, 2, 1});
      writer.hotSearches(day.plusDays(1), List.of(NAME), new long[] {1});
      writer.history("undefined", Samples.history(1, NAME));
      writer.flush();
    }
  }
}
