package io.touchline.engines;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The file in {@code --stateDir} that says which settings its state was made with. */
final class StateSettings {
  private static final int FORMAT = 1;
  private static final String FILE = "state.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  private StateSettings() {}

  static boolean existIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }

  /**
   * Refuses a newer format, and any setting of the binding that was another. Returns the stored.
   */
  static Map<String, String> requireSame(Path folder, Map<String, String> binding)
      throws IOException {
    JsonNode stored = JSON.readTree(folder.resolve(FILE).toFile());
    if (stored.path("format").asInt() != FORMAT) {
      throw new IOException(
          "--stateDir=%s has format %s, written by a newer Touchline; upgrade to go on from it"
              .formatted(folder, stored.path("format")));
    }
    Map<String, String> settings = new TreeMap<>();
    for (Map.Entry<String, JsonNode> setting : stored.path("settings").properties()) {
      String now = binding.get(setting.getKey());
      if (now != null && !now.equals(setting.getValue().asText())) {
        throw new IllegalArgumentException(
            "The state in %s was made with --%s=%s, not %s; keep that, or give a new --stateDir"
                .formatted(folder, setting.getKey(), setting.getValue().asText(), now));
      }
      settings.put(setting.getKey(), setting.getValue().asText());
    }
    return settings;
  }

  static void write(Path folder, Map<String, String> binding) throws IOException {
    Path draft = folder.resolve("." + FILE);
    JSON.writerWithDefaultPrettyPrinter()
        .writeValue(
            draft.toFile(),
            new TreeMap<>(Map.of("format", FORMAT, "settings", new TreeMap<>(binding))));
    Files.move(draft, folder.resolve(FILE), ATOMIC_MOVE);
  }
}
