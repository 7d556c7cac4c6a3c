package io.touchline.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.dashboard.Dashboard.Settings;
import io.touchline.dashboard.api.Routes;
import io.touchline.dashboard.page.WebFiles;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
  private static final String TOKEN = "correct-horse";
  private static Results results;
  private static Client open;
  private static Client locked;

  @BeforeAll
  static void serve(@TempDir Path folder) throws IOException {
    results = new SampleFolder(folder).open();
    open = new Client(Dashboard.start(results, Client.ANY_PORT));
    locked = new Client(Dashboard.start(results, new Settings("127.0.0.1", 0, TOKEN)));
  }

  @AfterAll
  static void stop() {
    open.dashboard().close();
    locked.dashboard().close();
  }

  @Test
  void anAddressOtherThanLoopbackNeedsAToken() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Settings("0.0.0.0", 8080, null))
        .withMessageContaining("TOUCHLINE_TOKEN");
    assertThatIllegalArgumentException().isThrownBy(() -> new Settings("0.0.0.0", 8080, ""));
    assertThat(new Settings("0.0.0.0", 8080, TOKEN).toString()).doesNotContain(TOKEN);
  }

  @Test
  void withATokenEveryRouteRefusesCallersWhoLackIt() throws Exception {
    for (var route : Routes.ALL) {
      assertThat(locked.get("api/" + route.name()).statusCode()).isEqualTo(401);
    }
    assertThat(statusWith("Bearer " + TOKEN + "x")).isEqualTo(401);
    assertThat(statusWith("Bearer " + TOKEN)).isEqualTo(200);
    assertThat(locked.get("").statusCode()).isEqualTo(200);
  }

  @Test
  void withoutATokenOnlyLoopbackNamesAreAnswered() throws Exception {
    for (String own : List.of("localhost:8080", "127.0.0.1", "[::1]:8080")) {
      assertThat(answerFor(own)).startsWith("HTTP/1.1 200");
    }
    for (String foreign : List.of("club.example", "localhost.example", "127.0.0.1.example")) {
      assertThat(answerFor(foreign)).startsWith("HTTP/1.1 403").doesNotContain("tallies");
    }
  }

  @Test
  void itOnlyReads() throws Exception {
    for (String method : List.of("POST", "PUT", "PATCH", "DELETE")) {
      var request = open.request("api/sessions").method(method, BodyPublishers.noBody());
      assertThat(Client.send(request).statusCode()).isEqualTo(405);
    }
    var change = open.request("api/edit/change").POST(BodyPublishers.ofString("{}"));
    assertThat(Client.send(change).statusCode()).isEqualTo(405);
    assertThat(open.get("api/edit/season").statusCode()).isEqualTo(404);
    assertThat(open.get("").body()).doesNotContain("scripts/edit");
  }

  @Test
  void thePageMayLoadNothingButItsOwnFiles() throws Exception {
    assertThat(open.get("").headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(open.get("scripts/types.d.ts").statusCode()).isEqualTo(404);
    assertThat(open.json("api/nothing").get("error").asText()).contains("/api/nothing");
  }

  @Test
  void thePagesLibrariesCarryTheirLicences() throws IOException {
    assertThat(WebFiles.load().texts().subMap("vendor/", "vendor0").values())
        .isNotEmpty()
        .allMatch(
            text -> text.matches("(?s)/\\*!\n[^*]*Copyright[^*]*Permission is hereby[^*]*\\*/.+"));
  }

  @Test
  void aPortThatIsTakenIsNamed() {
    int port = open.dashboard().uri().getPort();
    assertThatIOException()
        .isThrownBy(() -> Dashboard.start(results, new Settings("127.0.0.1", port, null)))
        .withMessageContaining("127.0.0.1:" + port)
        .withMessageContaining("--port");
  }

  private static int statusWith(String authorization) throws Exception {
    return Client.send(locked.request("api/health").header("Authorization", authorization))
        .statusCode();
  }

  /** Over a socket to the test's own server, since Java's client does not let Host be set. */
  private static String answerFor(String host) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), open.dashboard().uri().getPort())) {
      String request =
          "GET /api/health HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
