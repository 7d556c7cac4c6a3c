package io.touchline.live;

import static io.touchline.live.Sample.call;
import static io.touchline.live.Sample.search;
import static io.touchline.live.Sample.view;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.touchline.live.StoreContents.Count;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Goes on from the savepoints, and the state folders of killed runs, that releases wrote. Each was
 * made in another folder, and on other ports, topics and queues.
 */
class ReleasedStateTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Arrival never falls, so records with this stamp arrive at the savepoint's own time. */
  private static final long LONG_AGO = Sample.KICK_OFF * 1000;

  static List<Path> samples() throws IOException {
    return named("(savepoint|killed)-.*");
  }

  static List<Path> appSamples() throws IOException {
    return named("app-.*");
  }

  private static List<Path> named(String pattern) throws IOException {
    try (Stream<Path> files = Files.list(Sample.SAVEPOINTS)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void whatCameBeforeItStillCounts(Path zip, @TempDir Path folder) throws Exception {
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      Sample.fillTopic(
          servers.topicName("frames"),
          LONG_AGO,
          after(Sample.FRAMES_BEFORE, Sample.frames(99, 200)));
      Sample.fillTopic(
          servers.topicName("views"),
          LONG_AGO,
          after(Sample.VIEWS_BEFORE, List.of(view("u2"), view("u3"))));
      Sample.fillQueue(
          servers.queue("amqp", "searches"), List.of(search("kit", 1), search("boots", 2)));
      Sample.fillQueue(servers.queue("amqp1", "calls"), List.of(call("c2"), call("c3")));
      Servers.Stores stores = servers.newStores();
      List<String> options = Sample.options(servers, stores, folder);
      Path state = folder.resolve("state");
      Path original;
      if (zip.getFileName().toString().startsWith("savepoint")) {
        original = unpack(zip, folder.resolve("savepoint"));
        options.add("--savepointPath=" + original);
        // More subtasks than the sources have splits must not keep the run from its checkpoints.
        options.set(options.indexOf("--parallelism=1"), "--parallelism=2");
      } else {
        original = unpack(zip, state).resolve("run-1");
        forgetTopics(state.resolve("state.json"));
      }
      Map<Path, Integer> before = checksums(original);

      try (LiveRun run = new LiveRun(options, folder)) {
        run.await().untilAsserted(() -> assertBothHalvesCount(stores.contents()));
        run.awaitCheckpoint();
        run.await()
            .until(
                () ->
                    JSON.readTree(state.resolve("state.json").toFile()).get("format").asInt() > 1);
      }
      assertThat(checksums(original)).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @MethodSource("appSamples")
  void aHeldSearchIsStillExtendedAndAUserStillCountsOnceInAllCities(Path zip, @TempDir Path folder)
      throws Exception {
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      List<String> elsewhere =
          Stream.of("u2", "u3").map(user -> view(user).replace("\"010\"", "\"020\"")).toList();
      Sample.fillTopic(servers.topicName("views"), LONG_AGO, after(Sample.VIEWS_BEFORE, elsewhere));
      Sample.fillTopic(
          servers.topicName("searches"),
          LONG_AGO,
          after(Sample.TYPING_BEFORE, List.of(search("tickets", 1))));
      Servers.Stores stores = servers.newStores();
      List<String> options = Sample.appOptions(servers, stores, folder);
      options.add("--savepointPath=" + unpack(zip, folder.resolve("savepoint")));

      try (LiveRun run = new LiveRun(options, folder)) {
        run.await().untilAsserted(() -> assertTheAppGoesOn(stores.contents()));
      }
    }
  }

  private static void assertTheAppGoesOn(StoreContents stores) {
    assertThat(stores.tallies()).containsEntry("redis tally searches", new Count(2, 1, 0, 1, 0));
    assertThat(stores.values().get("redis touchline:hot:2025-03-15"))
        .contains("[tickets,1.0]")
        .doesNotContain("[ti,");
    assertThat(stores.values().get("redis esf_*_uv_2025-03-15_mostPopularTopic"))
        .contains("[derby,3.0]");
  }

  private static void assertBothHalvesCount(StoreContents stores) {
    assertThat(stores.tallies())
        .containsEntry("redis tally frames", new Count(201, 200, 1, 0, 0))
        .containsEntry("redis tally searches", new Count(4, 3, 1, 0, 0))
        .containsEntry("redis tally calls", new Count(4, 3, 1, 0, 0));
    Map<String, String> values = stores.values();
    assertThat(values.get("redis esf_010_uv_2025-03-15_mostPopularTopic")).contains("[derby,3.0]");
    // No search has raised these scores, so the empty Redis has them only if they were sent again.
    assertThat(values.get("redis touchline:hot:2025-03-15")).contains("[boots,1.0]", "[kit,1.0]");
    assertThat(values.keySet())
        .filteredOn(name -> name.startsWith("mongo top_topics "))
        .hasSize(7)
        .allSatisfy(name -> assertThat(values.get(name)).contains("visitors=3", "topic=derby"));
    assertThat(values.get("redis touchline:history:u1"))
        .containsPattern("boots=\\{[^}]*\"count\":2}, kit=\\{[^}]*\"count\":1}");
    // This Redis began empty, and a key that is lost does not make the count begin again.
    assertThat(values.get("redis ttsCount:2025-03-15:")).startsWith("3 ");
    for (String table : List.of("mongo sessions ", "mongo periods ")) {
      assertThat(values.keySet().stream().filter(name -> name.startsWith(table)).map(values::get))
          .singleElement()
          .asString()
          .contains("frames=200,", "distance_m=59.");
    }
  }

  /** In the place of what was read before stands what would be rejected if it were read. */
  private static List<String> after(List<String> before, List<String> messages) {
    List<String> all = new ArrayList<>(Collections.nCopies(before.size(), "read before"));
    all.addAll(messages);
    return all;
  }

  /** The test's topics have other ids, which would be refused. The other settings must match. */
  private static void forgetTopics(Path settings) throws IOException {
    JsonNode stored = JSON.readTree(settings.toFile());
    stored.withObjectProperty("settings").remove(List.of("frames", "views"));
    JSON.writeValue(settings.toFile(), stored);
  }

  private static Map<Path, Integer> checksums(Path folder) throws IOException {
    Map<Path, Integer> checksums = new HashMap<>();
    for (Path file : filesIn(folder)) {
      checksums.put(file, Arrays.hashCode(Files.readAllBytes(file)));
    }
    return checksums;
  }

  private static Path unpack(Path zip, Path folder) throws IOException {
    try (FileSystem packed = FileSystems.newFileSystem(zip)) {
      for (Path file : filesIn(packed.getPath("/"))) {
        Path copy = folder.resolve(file.toString().substring(1));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
    return folder;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
