package io.touchline.season;

import static io.touchline.season.Folders.tryToAdd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.touchline.cli.Outcome;
import io.touchline.live.Servers;
import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.read.Loss;
import io.touchline.stores.read.Results;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/**
 * A stored season of format 1 with the app's options, a forgotten user and lost messages. Beside it
 * are the files that it was made of, and the catalog of a Redis that followed it. Never edit them.
 */
class StoredAppSeasonTest {
  private static final Path SAMPLE = Path.of("src/test/resources/season-app-1");
  private static final String MADE_IN = "/tmp/club";
  private static final Loss LOSS =
      new Loss("views", 7L, "2025-03-15T12:00:00+00:00", "2025-03-15T13:00:00+00:00");

  @TempDir Path club;
  private Path season;

  @BeforeEach
  void copySample() throws IOException {
    PathUtils.copyDirectory(SAMPLE, club);
    season = club.resolve("season");
    Path file = season.resolve(Season.FILE);
    Files.writeString(file, Files.readString(file).replace(MADE_IN, club.toString()));
  }

  @Test
  void itsOptionsItsKeptSearchesAndItsLossStillHold() throws IOException {
    try (Results stored = FolderResults.open(season)) {
      assertThat(stored.health().losses()).containsExactly(LOSS);
    }
    // The earlier searches can now come only from their parsed copy.
    for (SeasonRecording one : Season.read(season).recordings()) {
      if (one.stream().equals("searches")) {
        Files.delete(season.resolve(one.file()));
      }
    }
    Path april =
        Files.writeString(
            club.resolve("april.csv"),
            """
            type,time,userKey,query,cityCode,topicId
            search,2025-04-15 12:00:00,u2,ki,,
            search,2025-04-15 12:00:01,u2,kit,,
            search,2025-04-15 12:00:00,u3,kit,,
            search,2025-04-15 12:01:00,u2,idiot,,
            search,2025-04-15 12:01:00,u3,idiot,,
            view,2025-04-15 12:00:00,u2,,york,1
            """);

    add("--appEvents=" + april, "--searchColumns=");

    assertThat(Files.readAllLines(season.resolve("hot_searches.csv")))
        .containsExactly("day,rank,query,users", "2025-03-15,1,tickets,2", "2025-04-15,1,kit,2");
    assertThat(Outcome.rows(season.resolve("search_history.csv")))
        .map(row -> row.get("user") + " " + row.get("query"))
        .containsExactly("u1 tickets", "u2 kit", "u2 scarf", "u2 tickets", "u3 kit");
    assertThat(season.resolve("top_topics.csv")).content().contains("*,2025-04-15,1,1,1");
    assertThat(season.resolve("report.html")).content().contains("Away kit");
  }

  @Test
  void theFileThatAUserWasTakenOutOfIsKnownAgain() throws IOException {
    String before = Files.readString(season.resolve("search_history.csv"));

    assertThat(add("--searches=" + club.resolve("searches.csv")).out())
        .contains("0 added, 1 there already");

    assertThat(season.resolve("search_history.csv")).hasContent(before);
  }

  @Test
  void aRedisThatFollowedItKnowsItsDaysAndItsLoss() throws IOException {
    Map<String, String> catalog =
        new ObjectMapper()
            .readValue(club.resolve("redis-catalog.json").toFile(), new TypeReference<>() {});
    try (Servers servers = new Servers(club.resolve("redis"))) {
      String address = servers.newStores().redis();
      try (Jedis redis = new Jedis(URI.create(address));
          Results results = ServerResults.open(address, null)) {
        redis.hset("touchline:meta", catalog);
        assertThat(results.health().losses()).containsExactly(LOSS);
        assertThat(
                tryToAdd(
                        club.resolve("other"),
                        "--redis=" + address,
                        "--searches=" + club.resolve("searches.csv"),
                        "--searchColumns=time:when,userKey:account")
                    .err())
            .contains("follows another season");

        add("--redis=" + address);

        assertThat(redis.keys("touchline:history:*")).as("written again").isEmpty();
        assertThat(redis.hget("touchline:meta", "season")).isEqualTo(catalog.get("season"));
      }
    }
  }

  /** The loss makes every change end with 1. */
  private Outcome add(String... options) {
    Outcome outcome = tryToAdd(season, options);
    assertThat(outcome.err()).contains("The figures are written, but some are incomplete");
    assertThat(outcome.out()).contains(LOSS.sentence());
    return outcome;
  }
}
