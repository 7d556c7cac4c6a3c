package io.touchline.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@ExtendWith(SampleClub.Shared.class)
class ServeTest {
  private static final String APP_TOKEN = "battery-staple";

  @TempDir Path folder;

  @Test
  void aTokenFromTheEnvironmentIsAskedForAndShowsInNoLogOrAddress(SampleClub club)
      throws Exception {
    Map<String, String> environment = Map.of("TOUCHLINE_TOKEN", "correct-horse");
    String[] serve = {"serve", "--verbose", "--port=0", "--out=" + club.site().out()};
    Browser page = club.browser();
    try (Program server = Program.start(folder.resolve("log"), environment, "Ctrl-C", serve)) {
      page.open(address(server));
      page.after(() -> page.find("#token").sendKeys("wrong-horse", Keys.ENTER));
      assertThat(page.texts(".state strong")).containsExactly("That token was refused");
      page.after(() -> page.find("#token").sendKeys("correct-horse ", Keys.ENTER));
      assertThat(page.table("squad")).hasSize(6);

      server.process().destroy();
      assertThat(server.process().waitFor()).isZero();
      assertThat(server.said() + page.address()).doesNotContain("horse");
    }
    assertThat(page.click("#view-app").find(".failed").getText()).contains("does not answer");
  }

  @Test
  void theAppsTokenGetsTitledListsWithoutWhatIsBlockedAndNoPlayersData() throws Exception {
    Map<String, String> environment =
        Map.of("TOUCHLINE_TOKEN", "correct-horse", "TOUCHLINE_APP_TOKEN", APP_TOKEN);
    String[] serve = {
      "serve",
      "--port=0",
      "--out=" + Path.of("src/test/resources/spares-1").toAbsolutePath(),
      "--blocklist=" + Files.writeString(folder.resolve("list.txt"), "傻瓜"),
      "--topicTitles=" + Files.writeString(folder.resolve("titles.csv"), "topic,title\n2,Away kit")
    };
    try (Program server = Program.start(folder.resolve("log"), environment, "Ctrl-C", serve)) {
      assertThat(
              askAsApp(server, "suggest?prefix=&user=u6&limit=2&columns=query&format=csv").body())
          .isEqualTo("\uFEFFquery\r\nkit\r\nscarf\r\n");
      assertThat(askAsApp(server, "top_topics?city=leeds&columns=topic,title").body())
          .contains("{\"topic\":\"1\",\"title\":null},{\"topic\":\"2\",\"title\":\"Away kit\"}");
      assertThat(askAsApp(server, "top_topics?city=leeds&format=csv").body())
          .contains("visitors,title\r\n", ",5,Away kit\r\n");
      assertThat(askAsApp(server, "seconds").statusCode()).isEqualTo(403);
    }
  }

  private static HttpResponse<String> askAsApp(Program server, String question) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address(server)).resolve("api/" + question))
            .header("Authorization", "Bearer " + APP_TOKEN)
            .build();
    return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
  }

  private static String address(Program server) throws IOException {
    return server.said().replaceAll("(?s).*The dashboard is at (\\S+).*", "$1");
  }

  @Test
  void aStoreThatCannotBeReadIsNamedAndThePageRecoversByItself(SampleClub club) throws Exception {
    Path summary = club.site().out().resolve("summary.json");
    Path aside = Files.move(summary, folder.resolve("aside"));
    try {
      assertThat(club.open(Site.Door.SERVER, "").find(".failed").getText())
          .contains("no summary.json");
      assertThat(club.browser().click("#retry").texts(".failed")).hasSize(1);
    } finally {
      Files.move(aside, summary);
    }
    Browser.soon().until(() -> club.browser().table("squad").size() == 6);
  }

  @Test
  void aFolderWithoutResultsIsNamedBeforeAnythingListens() {
    Outcome outcome = Outcome.of("serve", "--out=" + folder, "--port=0");
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.err()).contains(folder + " holds no results").hasLineCount(1);
  }
}
