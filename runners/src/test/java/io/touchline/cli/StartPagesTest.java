package io.touchline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.live.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types the commands of the pages that readers start from, in a temporary folder. */
class StartPagesTest {
  private static final Pattern STEP =
      Pattern.compile(
          "(?m)^cat > (?<file>\\S+) <<EOF\n(?<text>(?s:.*?))^EOF$"
              + "|^mkdir (?<folder>\\S+)"
              + "|^touchline (?<command>.*)"
              + "|^\\$ curl 'http://127.0.0.1:8080/(?<path>.*)'\n(?<answer>.*)");
  private static final Pattern ADDRESS = Pattern.compile("is at (\\S+) ");

  @TempDir Path home;

  /** What each command that ends has printed. */
  private final List<String> said = new ArrayList<>();

  private int answers;
  private Thread server;
  private URI address;
  private Process liveRun;

  @AfterEach
  void stop() throws InterruptedException {
    stopServer();
    if (liveRun != null) {
      liveRun.destroyForcibly().waitFor();
    }
  }

  @Test
  void aClubsWeekEndsAsItsPageSays() throws Exception {
    type(page("docs/club.md"));

    assertThat(said).hasSize(8);
    assertThat(said.get(3)).contains("1 added", "Worked out the frames of 2025-03-04.");
    assertThat(said.get(6)).startsWith("--highSpeed changed, so every day");
    assertThat(get("api/sessions?tag=1001&columns=player&format=csv").lines().skip(1))
        .containsExactly("Ana", "Bea");
    assertThat(Outcome.rows(home.resolve("week/season/periods.csv"))).hasSize(4);
    assertThat(Outcome.rows(home.resolve("week/ana/sessions.csv")))
        .extracting(row -> row.get("tag") + " " + row.get("start").substring(0, 16))
        .containsExactly("1001 2025-03-03T18:00", "1002 2025-03-04T18:00");

    // The README's command for one's own files runs as it is written, on Flink.
    Path exports = Files.createDirectory(home.resolve("exports"));
    Files.copy(home.resolve("week/monday/frames.txt"), exports.resolve("monday.txt"));
    run(words(page("README.md").replaceFirst("(?s).*\n\\./touchline (run [^\n]*).*", "$1")));
    assertThat(Outcome.rows(home.resolve("my-season/sessions.csv"))).hasSize(4);
    assertThat(home.resolve("my-season/report.html")).isNotEmptyFile();
  }

  @Test
  void anAppGetsTheAnswersThatItsPageShows() throws Exception {
    String topic = System.getenv("KAFKA") + "/test-" + UUID.randomUUID();
    try (Servers servers = new Servers(home.resolve("servers"))) {
      type(
          page("docs/app.md")
              .replace("localhost:9092/events", topic)
              .replace("redis://localhost", servers.newStores().redis()));
    }

    assertThat(answers).isEqualTo(3);
  }

  private String page(String name) throws IOException {
    return Files.readString(Path.of("..", name))
        .replaceAll("(?<=[=>] ?|mkdir |feed )(week|app|exports|my-season)\\b", home + "/$1");
  }

  private void type(String page) throws Exception {
    for (Matcher step = STEP.matcher(page); step.find(); ) {
      if (step.group("file") != null) {
        Files.writeString(Path.of(step.group("file")), step.group("text"));
      } else if (step.group("folder") != null) {
        Files.createDirectory(Path.of(step.group("folder")));
      } else if (step.group("path") != null) {
        expect(step.group("path"), step.group("answer"));
      } else {
        start(words(step.group("command")));
      }
    }
  }

  private static List<String> words(String command) {
    return new ArrayList<>(List.of(command.split(" ")));
  }

  private void start(List<String> words) throws Exception {
    if (words.get(0).equals("serve")) {
      serve(words);
    } else if (words.contains("--add")) {
      words.add("--runner=DirectRunner"); // It starts sooner than Flink.
      run(words);
    } else if (words.get(0).equals("run")) {
      liveRun = OwnJvm.of(home.resolve("live.log"), words).start();
    } else {
      run(words);
    }
  }

  private void run(List<String> words) {
    Outcome outcome = Outcome.of(words.get(0), words.subList(1, words.size()));
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    said.add(outcome.out());
  }

  private void serve(List<String> words) throws InterruptedException {
    stopServer();
    words.add("--port=0");
    StringWriter log = new StringWriter();
    PrintWriter out = new PrintWriter(log);
    server = new Thread(() -> Touchline.execute(out, out, words.toArray(String[]::new)));
    server.start();
    patiently().until(() -> ADDRESS.matcher(log.toString()).find() || !server.isAlive());
    Matcher found = ADDRESS.matcher(log.toString());
    assertThat(found.find()).as(log.toString()).isTrue();
    address = URI.create(found.group(1));
  }

  private void stopServer() throws InterruptedException {
    if (server != null) {
      server.interrupt();
      server.join();
    }
  }

  private void expect(String path, String answer) throws IOException {
    if (liveRun != null) {
      patiently().until(() -> get(path).equals(answer) || !liveRun.isAlive());
      assertThat(liveRun.isAlive()).as(Files.readString(home.resolve("live.log"))).isTrue();
    }
    assertThat(get(path)).isEqualTo(answer);
    answers++;
  }

  private String get(String path) throws IOException {
    try (InputStream in = address.resolve(path).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static ConditionFactory patiently() {
    return Awaitility.await().pollInterval(Duration.ofMillis(200)).atMost(Duration.ofMinutes(5));
  }
}
