package io.touchline.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.touchline.intake.StreamName;
import io.touchline.stores.folder.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The file in {@code --stateDir} that says which settings its state was made with.
 *
 * @param format keeps an older Touchline out of the folder; a checkpoint says its own format
 */
record StateSettings(int format, Map<String, String> settings) {
  private static final String FILE = "state.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  static boolean existIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }

  /** Refuses a newer format. */
  static Optional<StateSettings> read(Path folder) throws IOException {
    if (!existIn(folder)) {
      return Optional.empty();
    }
    String damaged =
        folder.resolve(FILE)
            + " is damaged; delete it, and start with the settings of the last run";
    JsonNode stored;
    try {
      stored = JSON.readTree(folder.resolve(FILE).toFile());
    } catch (JsonProcessingException e) {
      throw new IOException(damaged, e);
    }
    int format = stored.path("format").asInt();
    if (format < 1) {
      throw new IOException(damaged);
    } else if (format > StateFormat.CURRENT) {
      throw new IOException(
          "--stateDir=%s has format %s, written by a newer Touchline; upgrade to go on from it"
              .formatted(folder, stored.path("format")));
    }
    Map<String, String> settings = new TreeMap<>();
    stored.path("settings").forEachEntry((name, value) -> settings.put(name, value.asText()));
    return Optional.of(new StateSettings(format, settings));
  }

  /**
   * Refuses a run that gives one of these settings another value.
   *
   * @param resettable the streams whose source may be another
   * @return those of them whose source is
   */
  Set<String> requireSame(Map<String, String> given, Path folder, Set<String> resettable) {
    Set<String> changed = new TreeSet<>();
    Map<String, String> made = new TreeMap<>(settings);
    made.putIfAbsent("allCities", "false"); // Format 1 had no such option.
    made.forEach(
        (name, value) -> {
          if (given.getOrDefault(name, value).equals(value)) {
            return;
          }
          boolean source = Stream.of(StreamName.values()).anyMatch(one -> one.label().equals(name));
          if (!source || !resettable.contains(name)) {
            throw new IllegalArgumentException(
                "The state in %s was made with --%s=%s, not %s; keep that, or give %s"
                    .formatted(
                        folder,
                        name,
                        value,
                        given.get(name),
                        source
                            ? "a local run --resetSource=%s to read the new source from its beginning and keep all figures"
                                .formatted(name)
                            : "a new --stateDir and --startEmpty, or its past with --backfill"));
          }
          changed.add(name);
        });
    return changed;
  }

  void write(Path folder) throws IOException {
    StateSettings sorted = new StateSettings(format, new TreeMap<>(settings));
    new LocalStorage(folder)
        .replace(FILE, JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(sorted));
  }
}
