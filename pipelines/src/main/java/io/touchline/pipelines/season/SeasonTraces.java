package io.touchline.pipelines.season;

import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.io.files.SiftedFile;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.io.recordings.SeasonInputs;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a season keeps of a person beside its results. It only reads. */
public record SeasonTraces(Path folder, Season season) {
  public static final String MENTIONS = "mention or more in ";

  /**
   * Refuses a season whose roster is in doubt.
   *
   * @throws IllegalArgumentException if one of the club's files has edits that no figure has yet
   */
  public void requireNoEdits() throws IOException {
    Map<String, byte[]> files = Season.clubFilesIn(folder);
    for (String name : Season.CLUB_FILES) {
      String text = season.club().get(name);
      byte[] file = files.get(name);
      if (text == null ? file != null : file == null || !hasText(name, file, text)) {
        throw new IllegalArgumentException(
            "%s in %s has been edited since the last run; first undo that, or take it up with touchline run --add --out=%s"
                .formatted(ClubCopies.fileOf(name), folder, folder));
      }
    }
  }

  /** The roster that the figures have. */
  public Club club() {
    String text = season.club().get("roster");
    return text == null ? Club.NONE : ClubFiles.ofRoster(text, parsers().times());
  }

  /** Counts the traces in its recordings, its club's files and its options. */
  public void count(Erasure erasure) throws IOException {
    Parsers parsers = parsers();
    Club club = erasure.who().hasPlayers() ? club() : Club.NONE;
    for (SeasonRecording one : season.recordings()) {
      long traces =
          new SiftedFile(
                  StreamName.labelled(one.stream()),
                  SeasonInputs.kept(folder, one),
                  KeptOptions.parsers(one.options(), parsers),
                  erasure.who(),
                  club)
              .traces();
      erasure.count("records of the recordings", traces);
    }
    ClubSieve sheets = new ClubSieve(erasure.who(), season.club().get("roster"), parsers.times());
    for (String name : Season.CLUB_FILES) {
      for (String ending : List.of("", ".bak")) {
        Path file = folder.resolve(ClubCopies.fileOf(name) + ending);
        byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : null;
        boolean named = bytes != null && !Arrays.equals(bytes, sheets.without(name, bytes));
        erasure.count(MENTIONS + ClubCopies.fileOf(name) + ending, named ? 1 : 0);
      }
    }
  }

  private boolean hasText(String name, byte[] file, String text) {
    String path = folder.resolve(ClubCopies.fileOf(name)).toString();
    return ClubCopies.holds(file, text)
        || ClubFiles.plainText(name, path, StandardCharsets.UTF_8, parsers().times()).equals(text);
  }

  private Parsers parsers() {
    return new SeasonSettings(season.options()).parsers();
  }
}
