package io.touchline.pipelines.io.recordings;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Input;
import io.touchline.pipelines.io.files.ReadFiles;
import io.touchline.pipelines.io.files.StoredFile;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.beam.sdk.io.FileSystems;

/** A season folder's recordings as inputs of another run. */
public final class SeasonInputs {
  private SeasonInputs() {}

  /**
   * The wanted recordings of one stream: an input for each set of options that reads some.
   *
   * @param ofRun gives the zone, the users to ignore and the age rule
   */
  public static List<Input> of(
      Path folder, StreamName stream, Parsers ofRun, Predicate<SeasonRecording> wanted)
      throws IOException {
    Map<Map<String, String>, Parsers> parsers = new HashMap<>();
    Map<Map<String, String>, ReadFiles> files = new LinkedHashMap<>();
    for (SeasonRecording one : Season.read(folder).recordings()) {
      if (one.stream().equals(stream.label()) && wanted.test(one)) {
        Parsers own =
            parsers.computeIfAbsent(one.options(), key -> KeptOptions.parsers(key, ofRun));
        files.merge(one.options(), file(folder, one, own), ReadFiles::and);
      }
    }
    return files.entrySet().stream()
        .map(some -> new Input(some.getValue(), Objects.requireNonNull(parsers.get(some.getKey()))))
        .toList();
  }

  /** A kept file, read under the name that it was added by. */
  static ReadFiles file(Path folder, SeasonRecording recording, Parsers parsers)
      throws IOException {
    return ReadFiles.of(
        StreamName.labelled(recording.stream()), List.of(kept(folder, recording)), parsers);
  }

  /** The same, not yet read. */
  public static StoredFile kept(Path folder, SeasonRecording recording) throws IOException {
    Path kept = folder.resolve(recording.file());
    if (!Files.exists(kept)) {
      throw new IOException(
          "%s is missing; put it back, or take it out with touchline recordings --remove=%s"
              .formatted(kept, recording.id()));
    }
    return StoredFile.of(FileSystems.matchSingleFileSpec(kept.toString()))
        .named(recording.origin());
  }
}
