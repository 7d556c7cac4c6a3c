package io.touchline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The blocklist, the titles and the ranking over all cities, in folders. */
class ListsTest {
  /** A replay with --topN=2 and no blocklist. */
  private static final String SAMPLE = "--out=src/test/resources/spares-1";

  @TempDir Path temp;

  @Test
  void spareRowsOfAStoredFolderTakeThePlacesOfBlockedOnes() throws IOException {
    String blocklist = "--blocklist=" + file("list.txt", "傻瓜", "topic: 1");
    String titles = "--topicTitles=" + file("titles.csv", "topic,title", "2,裁判是傻瓜", "3,Away kit");

    assertThat(rows("top", SAMPLE, "--city=leeds", blocklist, titles))
        .containsExactly("leeds 2025-03-15 1 3 4 Away kit", "leeds 2025-03-15 2 4 3");
    assertThat(rows("hot", SAMPLE, blocklist, "--topN=9"))
        .containsExactly("2025-03-15 1 kit 5", "2025-03-15 2 scarf 4");
    assertThat(rows("hot", SAMPLE, blocklist, "--minUsers=5"))
        .containsExactly("2025-03-15 1 kit 5");
    assertThat(rows("history", SAMPLE, "--user=u6", blocklist)).isEmpty();
    assertThat(rows("hot", SAMPLE, "--topN=9"))
        .containsExactly("2025-03-15 1 你是傻瓜 6", "2025-03-15 2 kit 5");
  }

  @Test
  void aSeasonRemembersItsFilesAndWorksOutAgainWhatAChangedBlocklistBearsOn() throws IOException {
    Path season = temp.resolve("season");
    Path list = file("list.txt", "topic: 2");
    List<String> add = List.of("--add", "--out=" + season, "--runner=DirectRunner");
    Outcome first =
        Outcome.of(
            "run",
            add,
            "--appEvents=" + events("leeds", 1),
            "--allCities",
            "--topN=1",
            "--blocklist=" + list,
            "--topicTitles=" + file("titles.csv", "topic,title", "1,傻瓜裁判", "2,Away kit"));
    assertThat(first.exit()).as(first.err()).isZero();
    assertThat(season.resolve("report.html")).content().contains("你是傻瓜").doesNotContain("Away kit");

    file("list.txt", "傻瓜");
    assertThat(rows("hot", "--out=" + season, "--blocklist=" + list))
        .containsExactly("2025-03-15 1 kit 5");
    Outcome second = Outcome.of("run", add, "--views=" + events("york", 3));

    assertThat(second.exit()).as(second.err()).isZero();
    assertThat(rows("top", "--out=" + season))
        .containsExactly("* 2025-03-15 1 2 7", "leeds 2025-03-15 1 2 5", "york 2025-03-15 1 2 5");
    assertThat(rows("hot", "--out=" + season)).containsExactly("2025-03-15 1 kit 5");
    assertThat(season.resolve("report.html")).content().contains("Away kit");
    for (String name :
        List.of(
            "report.html",
            "hot_searches.csv",
            "spare_searches.csv",
            "search_history.csv",
            "suggestions.csv")) {
      assertThat(season.resolve(name)).content().doesNotContain("傻瓜");
    }
  }

  /** Six users view topic 1 and make the first search in 31 forms, five the second, and so on. */
  private Path events(String city, int firstUser) throws IOException {
    List<String> queries = List.of("你是傻瓜", "kit", "scarf", "tickets");
    List<String> lines = new ArrayList<>(List.of("type,time,userKey,cityCode,topicId,query"));
    for (int place = 0; place < queries.size(); place++) {
      for (int user = firstUser; user < firstUser + 6 - place; user++) {
        lines.add("view,2025-03-15 12:00:00,u%d,%s,%d,".formatted(user, city, place + 1));
        if (firstUser == 1) {
          lines.add("search,2025-03-15 12:00:00,u%d,,,%s".formatted(user, queries.get(place)));
        }
      }
    }
    for (int i = 0; firstUser == 1 && i < 30 * 6; i++) {
      lines.add("search,2025-03-15 11:00:00,u%d,,,你 傻瓜 %d".formatted(1 + i % 6, i / 6));
    }
    return file(city + ".csv", lines.toArray(String[]::new));
  }

  private Path file(String name, String... lines) throws IOException {
    return Files.write(temp.resolve(name), List.of(lines));
  }

  private static List<String> rows(String command, String... options) {
    Outcome answer = Outcome.of(command, options);
    assertThat(answer.exit()).as(answer.err()).isZero();
    return answer.out().lines().skip(1).map(line -> line.replaceAll(" +", " ")).toList();
  }
}
