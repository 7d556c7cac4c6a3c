package io.touchline.browser;

import static io.touchline.browser.Site.assertShows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import io.touchline.browser.Site.Door;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

class PlayerViewTest extends ViewTest {
  private static final String TAG = "1003";

  @ParameterizedTest
  @EnumSource
  void figuresZonesAndEffortsAreThoseOfTheFiles(Door door) throws IOException {
    Browser page = club.open(door, "#player?tag=" + TAG);
    Map<String, String> session = site.rows("sessions.csv", "tag", TAG).get(0);
    Map<String, String> readings = page.readings();
    Map.of(
            "Distance", "distance_m",
            "Top speed", "top_speed_mps",
            "Steps", "steps",
            "Metabolic power", "metabolic_power_wkg",
            "Battery", "battery",
            "Frame rate", "frame_rate_hz")
        .forEach((label, column) -> assertShows(readings.get(label), session.get(column)));

    List<String> speeds = page.bars("Speed zones");
    List<String> hearts = page.bars("Heart-rate zones");
    assertThat(speeds.get(3)).startsWith("5.5–7 m/s = ");
    assertThat(hearts.get(0)).startsWith("50–60 % = ");
    for (int zone = 1; zone <= 5; zone++) {
      assertShows(figureOf(speeds.get(zone - 1)), session.get("speed_zone" + zone + "_m"));
      assertShows(figureOf(hearts.get(zone - 1)), session.get("heart_zone" + zone + "_s"));
    }

    List<Map<String, String>> efforts = site.rows("efforts.csv", "tag", TAG);
    List<Map<String, String>> shown = page.table("efforts");
    assertThat(shown).hasSameSizeAs(efforts);
    for (int i = 0; i < efforts.size(); i++) {
      assertThat(efforts.get(i).get("start")).contains("T" + shown.get(i).get("start"));
      assertShows(shown.get(i).get("peak_speed_mps"), efforts.get(i).get("peak_speed_mps"));
    }
    assertThat(page.click("#table-efforts a").texts("h1")).containsExactly("Pitch");
  }

  @ParameterizedTest
  @EnumSource
  void theChartsShowEachSecondsSpeedAndHeartRate(Door door) throws IOException {
    Browser page = club.open(door, "#player?tag=" + TAG);
    for (var chart :
        Map.of("Speed, m/s", "speed_mps", "Heart rate, bpm", "heart_rate").entrySet()) {
      List<String> point = page.pointAt(chart.getKey(), 0.8);
      String time = point.get(0).replace("Sat 15 Mar ", "2025-03-15T") + "+05:30";
      assertThat(time).startsWith("2025-03-15T15:11");
      assertShows(
          point.get(1),
          site.rows("seconds", "tag", TAG, "time", time).get(0).get(chart.getValue()));
    }
  }

  @Test
  void aChartCanBeReadByKeyboard() {
    Browser page = club.open(Door.REPORT, "#player?tag=" + TAG);
    page.find(".chart").sendKeys(Keys.chord(Keys.SHIFT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT));
    assertThat(page.texts(".pointing .u-value").get(0)).startsWith("Sat 15 Mar 15:0");
  }

  @ParameterizedTest
  @EnumSource
  void theHeatMapCoversEachCellOfTheFile(Door door) throws IOException {
    List<String> painted =
        club.open(door, "#player?tag=" + TAG)
            .read(
                "return all('.heat rect').map(({x, y}) => x.baseVal.value + ':' + y.baseVal.value)",
                new TypeReference<>() {});
    for (String cell : site.rows("heat_maps.csv", "tag", TAG).get(0).get("cells").split(" ", -1)) {
      String[] corner = cell.split(":", -1);
      assertThat(painted).contains(corner[0] + ":" + (68 - 2 - Integer.parseInt(corner[1])));
    }
    assertThat(painted).hasSizeLessThan(53 * 34);
  }

  private static String figureOf(String bar) {
    return bar.substring(bar.indexOf(" = ") + 3);
  }
}
