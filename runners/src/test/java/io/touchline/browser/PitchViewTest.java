package io.touchline.browser;

import static io.touchline.browser.Site.assertShows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.touchline.browser.Site.Door;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

class PitchViewTest extends ViewTest {
  @ParameterizedTest
  @EnumSource
  void theScrubberPutsEachPlayerWhereTheFileHasThem(Door door) throws IOException {
    Browser page = club.open(door, "#pitch?time=2025-03-15T09:34:59Z");
    assertMoment(page, "15:04:59");
    page.find("#scrubber").sendKeys(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
    Browser.soon().until(() -> page.texts(".clock").contains("15:05:02"));
    assertMoment(page, "15:05:02");
    assertMoment(page.open(page.address()), "15:05:02");

    List<Map<String, String>> teams = site.rows("team_seconds", "time", at("15:05:02"));
    for (int i = 0; i < 2; i++) {
      assertThat(page.table("teams").get(i)).containsEntry("team", teams.get(i).get("team"));
      assertShows(page.table("teams").get(i).get("length_m"), teams.get(i).get("length_m"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void playRunsToTheEndAndStops(Door door) throws IOException {
    Browser page = club.open(door, "#pitch?time=2025-03-15T09:43:50Z");
    page.find("#pace option:last-child").click();
    page.find("#play").click();
    Browser.soon().until(() -> page.texts("#play, .clock").equals(List.of("Play", "15:13:59")));
    assertMoment(page, "15:13:59");
  }

  private void assertMoment(Browser page, String clock) throws IOException {
    assertThat(page.texts(".clock")).containsExactly(clock);
    Map<String, double[]> markers = page.markers();
    List<Map<String, String>> lineUp = page.table("line-up");
    for (Map<String, String> row : site.rows("seconds", "time", at(clock))) {
      double[] place = {
        Double.parseDouble(row.get("x_m")), 68 - Double.parseDouble(row.get("y_m"))
      };
      assertThat(markers.get(row.get("tag"))).containsExactly(place, within(0.06));
      assertThat(lineUp)
          .filteredOn(line -> row.get("player").endsWith(line.get("player")))
          .singleElement()
          .satisfies(line -> assertShows(line.get("heart_rate"), row.get("heart_rate")));
    }
  }

  private static String at(String clock) {
    return "2025-03-15T" + clock + "+05:30";
  }
}
