package io.touchline.cli;

import io.touchline.dashboard.edit.EditDesk;
import io.touchline.engines.PageWork;
import io.touchline.engines.SeasonEditor;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.forget.SeasonPlace;
import io.touchline.pipelines.io.recordings.RecentFrames;
import io.touchline.pipelines.season.SeasonChange;
import io.touchline.pipelines.season.SeasonUpdate;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;

/** The season folder of {@code serve --edit}, with the pipeline kept warm for its changes. */
final class EditedSeason implements Closeable {
  private static final long MOST_REHEARSED_BYTES = 100 << 20;

  private final Path folder;
  private final Path scratch;
  private volatile boolean closed;

  /** Takes a season, or a folder that can become one. */
  EditedSeason(Path folder) throws IOException {
    SeasonUpdate.requireUsable(folder);
    this.folder = folder;
    scratch = Files.createTempDirectory(SeasonPlace.scratchPrefix(folder));
    RecentFrames.keepUpTo(Runtime.getRuntime().maxMemory() / 8);
  }

  EditDesk desk() {
    PageWork work = new PageWork(editorOf(folder), scratch);
    return new EditDesk(folder, scratch, work, EditDesk.MOST_FILE_BYTES);
  }

  /** Begins to warm the pipeline up. In an empty season, adding the first files does that. */
  void warmUp() {
    Thread thread = new Thread(this::rehearse, "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** Works out a copy of the newest day twice, so that the JVM compiles what its edits will run. */
  private void rehearse() {
    Path copy = scratch.resolve("rehearsal");
    try {
      Season season = Season.isIn(folder) ? Season.read(folder) : Season.EMPTY;
      Optional<LocalDate> newest =
          season.daysOf(StreamName.FRAMES.label()).keySet().stream()
              .map(LocalDate::parse)
              .max(Comparator.naturalOrder());
      if (newest.isEmpty()) {
        return;
      }
      SeasonChange change =
          new SeasonChange(
              additionsOn(newest.get(), season),
              Map.of(),
              Map.of(),
              season.options(),
              List.of(),
              null);
      Path club = Files.createDirectories(copy.resolve(Season.CLUB));
      for (Map.Entry<String, String> text : season.club().entrySet()) {
        Files.writeString(club.resolve(text.getKey() + ".csv"), text.getValue());
      }
      for (int hour : List.of(22, 23)) {
        String drill =
            "name,start,end\nDrill,%1$s 04:00,%1$s %2$d:00\n".formatted(newest.get(), hour);
        Files.writeString(club.resolve("periods.csv"), drill);
        editorOf(copy).apply(change, (doing, stop) -> () -> {});
        change = SeasonChange.NONE;
      }
      LoggerFactory.getLogger(EditedSeason.class).info("The pipeline is warm");
    } catch (IOException | RuntimeException e) {
      if (!closed) {
        LoggerFactory.getLogger(EditedSeason.class).warn("Could not warm up: {}", e.getMessage());
      }
    } finally {
      FileUtils.deleteQuietly(copy.toFile());
    }
  }

  private List<SeasonChange.Addition> additionsOn(LocalDate day, Season season) throws IOException {
    List<SeasonChange.Addition> additions = new ArrayList<>();
    long bytes = 0;
    for (SeasonRecording one : season.recordings()) {
      Path file = folder.resolve(one.file());
      if (one.daysOf(StreamName.FRAMES.label()).contains(day)
          && bytes + Files.size(file) < MOST_REHEARSED_BYTES) {
        bytes += Files.size(file);
        additions.add(
            new SeasonChange.Addition(
                StreamName.FRAMES, file.toString(), one.origin(), one.options()));
      }
    }
    return additions;
  }

  private static SeasonEditor editorOf(Path season) {
    List<String> arguments = List.of("--add", "--out=" + season);
    return new SeasonEditor(() -> RunOptions.parse(arguments), RunOptions.names(arguments), true);
  }

  @Override
  public void close() {
    closed = true;
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
