package io.touchline.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.stores.folder.Summary;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringApiTest {
  @TempDir Path folder;

  @Test
  void anyoneMayAskIfTheServerIsWellButTheMetricsNeedTheToken() throws Exception {
    var settings = new Dashboard.Settings("127.0.0.1", 0, "correct-horse");
    try (Dashboard dashboard = Dashboard.start(new SampleFolder(folder).open(), settings)) {
      Client client = new Client(dashboard);
      var metrics = client.request("metrics").header("Authorization", "Bearer correct-horse");
      assertThat(client.get("healthz").body()).isEqualTo("ok\n");
      assertThat(client.get("metrics").statusCode()).isEqualTo(401);
      assertThat(Client.send(metrics).body())
          .contains("touchline_records_total{outcome=\"rejected\",stream=\"searches\"} 1.0\n")
          .doesNotContain(SampleFolder.USER);

      Files.delete(folder.resolve(Summary.REPLAY));
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> client.get("healthz").statusCode() == 503);
      assertThat(client.get("healthz").body()).doesNotContain(folder.toString());
      assertThat(
              Client.send(metrics.uri(dashboard.uri().resolve("metrics?counter=a"))).statusCode())
          .isEqualTo(503);
    }
  }

  @Test
  void theMetricsTokenOpensNothingElseAndNeedsAnotherBesideIt() throws Exception {
    var settings = new Dashboard.Settings("127.0.0.1", 0, "all", null, "scraper");
    try (Dashboard dashboard = Dashboard.start(new SampleFolder(folder).open(), settings)) {
      for (var route : dashboard.routes()) {
        var request = new Client(dashboard).request(route.path);
        assertThat(Client.send(request.header("Authorization", "Bearer scraper")).statusCode())
            .as(route.path)
            .isEqualTo(route.path.equals("/metrics") ? 200 : 403);
      }
    }
    for (String token : new String[] {null, "scraper"}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Dashboard.Settings("127.0.0.1", 0, token, null, "scraper"))
          .withMessageContaining("TOUCHLINE_TOKEN");
    }
  }

  @Test
  void countersPastTheLimitAreCountedAndCanBeAskedForByName() throws Exception {
    SampleFolder sample = new SampleFolder(folder);
    var time = SampleFolder.KICK_OFF;
    for (int i = 100; i < 303; i++) {
      sample.add(Row.of(Tables.COUNTS, "c" + i, time.toLocalDate(), time, 1L));
    }
    try (Dashboard dashboard = Dashboard.start(sample.open(), Client.ANY_PORT)) {
      Client client = new Client(dashboard);
      assertThat(client.get("metrics").body())
          .contains("touchline_labels_left_out{label=\"counter\"} 3.0\n", "\"c299\"")
          .doesNotContain("\"c300\"");
      assertThat(client.get("metrics?counter=c302&counter=c100").body())
          .contains("touchline_labels_left_out{label=\"counter\"} 0.0\n", "\"c302\"", "\"c100\"")
          .doesNotContain("\"c299\"");
    }
  }
}
