package io.touchline.dashboard;

import static io.touchline.dashboard.SampleFolder.KICK_OFF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SuggestTest {
  private static final LocalDate DAY = KICK_OFF.toLocalDate();

  @TempDir Path folder;
  private Client client;

  @Test
  void ownQueriesComeFirstAndThenTheMostSearchedThatEnoughHaveUsed() throws Exception {
    SampleFolder sample =
        week(Map.of(
                "home",
                9L,
                "home kit",
                5L,
                "homework",
                7L,
                "home of ann lee",
                2L,
                "球衣",
                4L,
                "球票",
                4L,
                "足球",
                8L,
                "οδοστρωμα",
                3L))
            .add(Row.of(Tables.SEARCH_HISTORY, "ann", 1L, "home alone", KICK_OFF, 1L))
            .add(Row.of(Tables.SEARCH_HISTORY, "ann", 2L, "bus", KICK_OFF, 1L))
            .add(Row.of(Tables.SEARCH_HISTORY, "ann", 3L, "home kit", KICK_OFF, 1L));
    try (Results results = sample.open();
        Dashboard dashboard = Dashboard.start(results, Client.ANY_PORT)) {
      client = new Client(dashboard);

      assertThat(suggested("ho", "&user=ann"))
          .containsExactly("home alone", "home kit", "home", "homework");
      assertThat(client.json("api/suggest?prefix=ho&user=ann&limit=2&cursor=1").get("items"))
          .hasToString(
              "[{\"query\":\"home kit\",\"source\":\"history\"},{\"query\":\"home\",\"source\":\"popular\"}]");
      assertThat(suggested(" ＨＯme", "&user=stranger"))
          .containsExactly("home", "homework", "home kit");
      assertThat(suggested("Home\u3000", "&user=")).containsExactly("home kit");
      assertThat(suggested("球", "")).containsExactly("球衣", "球票");
      assertThat(suggested("ΟΔΟΣ", "")).containsExactly("οδοστρωμα");
      assertThat(suggested("", "&limit=2")).containsExactly("home", "足球");
      assertThat(suggested("a private", "")).isEmpty();
    }
  }

  @Test
  @Timeout(120)
  void aFolderOfTheFirstReleaseSuggestsItsLastHotSearchesUntilANewRunIsFollowed() throws Exception {
    SampleFolder old =
        new SampleFolder(folder)
            .add(Row.of(Tables.HOT_SEARCHES, DAY.minusDays(7), 1L, "too old", 9L))
            .add(Row.of(Tables.HOT_SEARCHES, DAY.minusDays(6), 1L, "tickets", 5L))
            .add(Row.of(Tables.HOT_SEARCHES, DAY, 1L, "train", 4L))
            .add(Row.of(Tables.HOT_SEARCHES, DAY, 2L, "tickets", 3L))
            .add(Row.of(Tables.HOT_SEARCHES, DAY, 3L, "tom's phone", 1L))
            .add(Row.of(Tables.HOT_SEARCHES, DAY.plusYears(70), 1L, "tomorrow", 9L));
    try (Results results = old.open();
        Dashboard dashboard = Dashboard.start(results, Client.ANY_PORT)) {
      client = new Client(dashboard);
      assertThat(suggested("t", "")).containsExactly("tickets", "train");

      week(Map.of("tour", 3L)).open().close();
      Files.setLastModifiedTime(folder.resolve("summary.json"), FileTime.fromMillis(1));

      while (!suggested("t", "").equals(List.of("tour"))) {
        Thread.sleep(50);
      }
    }
  }

  @Test
  void theStoredSampleOpens() throws Exception {
    try (Results results = FolderResults.open(Path.of("src/test/resources/suggestions-1"))) {
      assertThat(results.suggestions(new QueryPrefix(""))).containsExactly("球衣", "home kit");
    }
  }

  private SampleFolder week(Map<String, Long> users) {
    SampleFolder sample = new SampleFolder(folder);
    new TreeMap<>(users)
        .forEach((query, count) -> sample.add(Row.of(Tables.SUGGESTIONS, DAY, query, count)));
    return sample;
  }

  private List<String> suggested(String prefix, String more) throws Exception {
    return client
        .json("api/suggest?prefix=" + URLEncoder.encode(prefix, UTF_8) + more)
        .get("items")
        .findValuesAsText("query");
  }
}
