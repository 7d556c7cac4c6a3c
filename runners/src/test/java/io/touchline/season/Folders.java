package io.touchline.season;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import io.touchline.stores.folder.LocalStorage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs commands on folders, and says what those hold. */
final class Folders {
  static final String DIRECT = "--runner=DirectRunner";

  private Folders() {}

  static Outcome tryToAdd(Path season, String... options) {
    return Outcome.of("run", List.of("--add", DIRECT, "--out=" + season), options);
  }

  static Outcome add(Path season, String... options) {
    return done(tryToAdd(season, options));
  }

  static Outcome done(Outcome outcome) {
    assertThat(outcome.exit()).as(outcome.err()).isZero();
    return outcome;
  }

  /** Each file's bytes, as text. */
  static Map<String, String> files(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (String name : new LocalStorage(folder).list("")) {
      files.put(name, Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1));
    }
    return files;
  }

  /** The files that a replay has too. Rejected records are together, without their folders. */
  static Map<String, String> results(Path folder) throws IOException {
    Map<String, String> files = files(folder);
    List<String> rejected = new ArrayList<>();
    files.forEach(
        (name, text) ->
            rejected.addAll(name.startsWith("rejected/") ? text.lines().toList() : List.of()));
    files
        .keySet()
        .removeIf(
            name -> name.matches("(rejected|club|recordings)/.*|season.json|.forgotten.jsonl"));
    files.put(
        "rejected",
        rejected.stream()
            .map(line -> line.replaceFirst("\"origin\":\"[^\"]*/", "\"origin\":\""))
            .sorted()
            .collect(Collectors.joining("\n")));
    return files;
  }

  static void assertSameResults(Path season, Path replay, Object story) throws IOException {
    Map<String, String> found = results(season);
    Map<String, String> expected = results(replay);
    assertThat(found.keySet()).as("after %s", story).isEqualTo(expected.keySet());
    String report = expected.remove("report.html");
    expected.forEach(
        (name, text) -> assertThat(found.get(name)).as("%s after %s", name, story).isEqualTo(text));
    assertThat(found.get("report.html").equals(report))
        .as("the same report after %s", story)
        .isTrue();
  }
}
