package io.touchline.browser;

import static io.touchline.browser.Site.assertShows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import io.touchline.browser.Site.Door;
import io.touchline.dashboard.Dashboard;
import io.touchline.dashboard.Report;
import io.touchline.pipelines.lists.ShownResults;
import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

class AppViewTest extends ViewTest {
  @ParameterizedTest
  @EnumSource
  void rankingsAreThoseOfTheFilesForAnyCityAndDay(Door door) throws IOException {
    Browser page = club.open(door, "#app").choose("city", "MAN");
    assertThat(page.bars("Top topics")).isEqualTo(topics("MAN", "2025-03-15"));
    assertThat(page.choose("day", "10 Mar").bars("Top topics"))
        .isEqualTo(topics("MAN", "2025-03-10"));

    assertThat(page.bars("Hot searches")).startsWith(SampleClub.MARKUP + " = 40 users");
    assertThat(page.texts("main img")).isEmpty();
    assertThat(page.choose("searchDay", "14 Mar").bars("Hot searches"))
        .isEqualTo(bars(site.rows("hot_searches.csv", "day", "2025-03-14"), "query", "users"));
  }

  @ParameterizedTest
  @EnumSource
  void callsShowSevenDaysWithIdleStretchesFlatAndAMissingDayAGap(Door door) throws IOException {
    Browser page = club.open(door, "#app");
    Map<String, String> totals = page.table("calls").get(0);
    assertThat(totals).hasSize(1 + 7).containsEntry("2025-03-12", "–");
    for (String day : List.of("2025-03-09", "2025-03-13", "2025-03-15")) {
      assertShows(totals.get(day), site.rows("counts.csv", "day", day).get(287).get("count"));
    }
    for (double hour : List.of(8.0, 13.0, 18.0)) {
      assertThat(page.pointAt("Calls", hour / 24 / 7)).endsWith("900 calls");
    }
    assertThat(isDrawnAt(page, 2.5 / 7)).isTrue();
    assertThat(isDrawnAt(page, 3.5 / 7)).isFalse();
    assertThat(page.choose("days", "28 days").table("calls").get(0))
        .containsEntry("2025-03-06", "606");
  }

  @Test
  void titlesStayTextAndABlockedQueryGivesWayToTheNext(@TempDir Path folder) throws IOException {
    Map<String, String> first =
        site.rows("top_topics.csv", "city", "MAN", "day", "2025-03-15").get(0);
    Path titles =
        Files.writeString(
            folder.resolve("titles.csv"), "topic,title\n" + first.get("topic") + ",<img src=x>\n");
    Path list = Files.writeString(folder.resolve("list.txt"), "query: " + SampleClub.MARKUP);
    try (Results results =
            ShownResults.of(FolderResults.open(site.out()), list.toString(), titles.toString());
        Dashboard dashboard = Dashboard.start(results, Site.ANY_PORT)) {
      Report.write(results, folder.resolve("report.html"));
      for (Door door : Door.values()) {
        Browser page =
            club.browser().open(new Site(folder, dashboard).address(door, "#app?city=MAN"));

        assertThat(page.bars("Top topics").get(0))
            .startsWith("<img src=x> (" + first.get("topic") + ")");
        assertThat(page.texts("main img")).isEmpty();
        assertThat(page.bars("Hot searches").get(0))
            .startsWith(site.rows("hot_searches.csv", "day", "2025-03-15").get(1).get("query"));
      }
    }
  }

  @Test
  void theServerLooksUpAUsersHistory() {
    Browser page = club.open(Door.SERVER, "#app");
    page.after(() -> page.find("#user").sendKeys("fan-1", Keys.ENTER));
    assertThat(page.table("history"))
        .containsExactly(
            Map.of("query", "tickets", "last_time", "Sat 15 Mar 2025, 13:30:00", "count", "1"),
            Map.of(
                "query",
                SampleClub.MARKUP,
                "last_time",
                "Sat 15 Mar 2025, 12:00:00",
                "count",
                "1"));
    assertThat(club.open(Door.SERVER, "#app?user=nobody").texts(".state strong"))
        .containsExactly("No history");
  }

  @Test
  void theReportKnowsNoUser() throws IOException {
    assertThat(club.open(Door.REPORT, "#app?user=fan-1").texts("#user, #table-history")).isEmpty();
    assertThat(Files.readString(site.out().resolve("report.html"))).doesNotContain("fan-");
  }

  private List<String> topics(String city, String day) throws IOException {
    return bars(site.rows("top_topics.csv", "city", city, "day", day), "topic", "visitors");
  }

  private static List<String> bars(List<Map<String, String>> rows, String name, String score) {
    return rows.stream()
        .map(row -> row.get(name) + " = " + row.get(score) + " " + score)
        .map(bar -> bar.replaceFirst("( 1 \\w+)s$", "$1"))
        .toList();
  }

  /** Whether the chart has any blue at that share of its width; its grid is grey. */
  private static boolean isDrawnAt(Browser page, double share) {
    return page.read(
        """
        const [[canvas], [plot]] = [all('canvas'), all('.u-over')];
        const x = plot.offsetLeft + arguments[0] * plot.offsetWidth;
        const {data} = canvas.getContext('2d').getImageData(x, 0, 1, plot.offsetHeight);
        return data.some((red, i) => i % 4 === 0 && data[i + 2] > red + 100);
        """,
        new TypeReference<>() {}, share);
  }
}
