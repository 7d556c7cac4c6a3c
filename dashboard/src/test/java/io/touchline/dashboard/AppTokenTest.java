package io.touchline.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.dashboard.Dashboard.Settings;
import io.touchline.dashboard.edit.EditDesk;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppTokenTest {
  private static final String APP = "battery-staple";
  private static final String OF_APP =
      "/api/(cities|topic_days|top_topics|search_days|hot_searches|history|suggest|counters|counts)";

  @Test
  void ofAllThatTheServerHasItOpensOnlyTheAppsRoutes(@TempDir Path folder, @TempDir Path scratch)
      throws Exception {
    Settings settings = new Settings("127.0.0.1", 0, "correct-horse", APP);
    EditDesk desk = new EditDesk(folder, scratch, null, 1);
    try (Dashboard server = Dashboard.start(new SampleFolder(folder).open(), settings, desk)) {
      Client client = new Client(server);
      assertThat(server.routes())
          .extracting(route -> route.path)
          .contains("/", "/api/seconds", "/api/history", "/api/edit/change");
      for (var route : server.routes()) {
        var request =
            client.request(route.path).method(route.method.name(), BodyPublishers.noBody());
        int without = Client.send(request).statusCode();
        var with = Client.send(request.header("Authorization", "Bearer " + APP));

        boolean open = route.path.matches("/|/healthz|/openapi.json|.*\\.(js|css|svg)");
        assertThat(without).as(route.path).isEqualTo(open ? 200 : 401);
        assertThat(with.statusCode())
            .as(route.path)
            .isIn(route.path.matches(OF_APP) ? List.of(200, 400) : List.of(403));
        assertThat(with.body()).doesNotContain(APP);
      }
      var future = client.request("api/yet_to_come");
      assertThat(Client.send(future).statusCode()).isEqualTo(401);
      assertThat(Client.send(future.header("Authorization", "Bearer " + APP)).statusCode())
          .isEqualTo(403);
    }
    assertThat(settings.toString()).doesNotContain(APP);
  }

  @Test
  void itNeedsAnotherTokenBesideIt() {
    for (String token : new String[] {null, APP}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Settings("127.0.0.1", 0, token, APP))
          .withMessageContaining("TOUCHLINE_TOKEN")
          .withMessageNotContaining(APP);
    }
  }
}
