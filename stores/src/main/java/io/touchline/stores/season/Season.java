package io.touchline.stores.season;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.touchline.stores.folder.Commit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * How a season stands: its {@code season.json}.
 *
 * @param id stays the same for the life of the season
 * @param revision is another after each change, also in copies of the folder
 * @param arithmetic the {@link #ARITHMETIC} of the release that worked out the figures
 * @param options the zone, thresholds and other settings that were given, by name
 * @param club the text of each of the club's files as the figures have it, by its option
 * @param days for each stream, its days in ISO 8601
 * @param overall for each stream, the notices that are about no one day or recording
 * @param tableBytes the size of each table's files, by which one that was edited is noticed
 * @param forgotten the digests of the entries of those people who have been taken out of it
 * @param sifted for each file that some of them were taken out of, the digest of what was left, or
 *     else empty; by a key that is made of the file's digest
 */
public record Season(
    int format,
    String id,
    String revision,
    int arithmetic,
    Map<String, String> options,
    Map<String, String> club,
    List<SeasonRecording> recordings,
    Map<String, Map<String, Day>> days,
    Map<String, Share> overall,
    Map<String, Long> tableBytes,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> forgotten,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> sifted) {
  public static final String FILE = "season.json";

  /** The folder of the club's files, which a person may edit. */
  public static final String CLUB = "club";

  /** The options that those files are named for. */
  public static final List<String> CLUB_FILES = List.of("roster", "periods", "pitches", "calendar");

  public static final int FORMAT = 1;

  /** To be raised by a release that makes other figures of the same input. */
  public static final int ARITHMETIC = 1;

  public static final Season EMPTY =
      new Season(
          FORMAT,
          "",
          "",
          ARITHMETIC,
          Map.of(),
          Map.of(),
          List.of(),
          Map.of(),
          Map.of(),
          Map.of(),
          List.of(),
          Map.of());

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(
              SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  /**
   * A day that has figures.
   *
   * @param revision that in which it was last worked out
   */
  public record Day(String revision, Share share) {}

  public Season {
    forgotten = Objects.requireNonNullElse(forgotten, List.of());
    sifted = Objects.requireNonNullElse(sifted, Map.of());
  }

  public static boolean isIn(Path folder) throws IOException {
    Commit.finish(folder);
    return Files.exists(folder.resolve(FILE));
  }

  /**
   * Reads a season folder's file.
   *
   * @throws IllegalArgumentException if the folder is no season
   * @throws IllegalStateException if it is of a newer format
   */
  public static Season read(Path folder) throws IOException {
    if (!isIn(folder)) {
      throw new IllegalArgumentException(
          folder + " is no season folder; touchline run --add makes one");
    }
    try {
      JsonNode json = JSON.readTree(folder.resolve(FILE).toFile());
      int format = json.path("format").asInt();
      if (format > FORMAT) {
        throw new IllegalStateException(
            "%s is a season of format %d, written by a newer Touchline; this one knows format %d, so upgrade it"
                .formatted(folder, format, FORMAT));
      } else if (format == FORMAT && json.path("recordings").isArray()) {
        return JSON.treeToValue(json, Season.class);
      }
    } catch (JsonProcessingException damaged) {
      // Named below, like a stranger's file.
    }
    throw new IOException(
        folder.resolve(FILE) + " is not as Touchline wrote it; put it back from a backup");
  }

  /** The bytes of those of the club's files that a folder has now, by option. */
  public static Map<String, byte[]> clubFilesIn(Path folder) throws IOException {
    Map<String, byte[]> found = new TreeMap<>();
    for (String name : CLUB_FILES) {
      Path file = folder.resolve(CLUB).resolve(name + ".csv");
      if (Files.exists(file)) {
        found.put(name, Files.readAllBytes(file));
      }
    }
    return found;
  }

  public byte[] toJson() throws IOException {
    return JSON.writeValueAsBytes(this);
  }

  public Map<String, Day> daysOf(String stream) {
    return days.getOrDefault(stream, Map.of());
  }
}
