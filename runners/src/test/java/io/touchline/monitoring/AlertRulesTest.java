package io.touchline.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.dashboard.metrics.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AlertRulesTest {
  private static final Path CASES = Path.of("src/test/resources/monitoring/alerts-test.yml");

  @Test
  void eachAlertFiresWhenItShouldAndNoneInAQuietNight() throws IOException {
    assertThat(Tools.run(Tools.path("promtool"), "test", "rules", CASES.toString()))
        .contains("SUCCESS");
    assertThat(Files.readString(CASES)).contains(inRules("Touchline[A-Z]\\w+"));
  }

  @Test
  void theRulesReadOnlyMetricsThatExist() throws IOException {
    assertThat(inRules("touchline_\\w+"))
        .isNotEmpty()
        .isSubsetOf(Stream.of(Metric.values()).map(Metric::fullName).toList());
  }

  private static List<String> inRules(String regex) throws IOException {
    String rules = Files.readString(Tools.SHIPPED.resolve("prometheus/alerts.yml"));
    return Pattern.compile(regex).matcher(rules).results().map(MatchResult::group).toList();
  }
}
