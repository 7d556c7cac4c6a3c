package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.options.GivenSources;
import io.touchline.stores.season.Season;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is to change in a season, all at once or not at all. Even {@link #NONE} takes up the edits
 * that a person has made to the club's files.
 *
 * @param reading the options that read the files and the club's files, by name
 * @param club the path of each club file that is given anew, by its option; empty to remove it
 * @param settings the zone, thresholds and other settings that are given, by name
 * @param removals each the id of a recording, or the name of its file
 * @param basedOn the {@link Season#revision} that the season must still have, if any
 */
public record SeasonChange(
    List<Addition> additions,
    Map<String, String> reading,
    Map<String, String> club,
    Map<String, String> settings,
    List<String> removals,
    @Nullable String basedOn) {
  public static final SeasonChange NONE =
      new SeasonChange(List.of(), Map.of(), Map.of(), Map.of(), List.of(), null);

  /**
   * Files to add.
   *
   * @param path a file, a folder or a glob
   * @param name what a single file is to be known as, in place of its path
   * @param reading options that read these files alone, beside those of the change
   */
  public record Addition(
      StreamName stream, String path, @Nullable String name, Map<String, String> reading) {
    public Addition(StreamName stream, String path, @Nullable String name) {
      this(stream, path, name, Map.of());
    }
  }

  /** Someone else has changed the season, or a file of the club, since a change was begun. */
  public static final class Overtaken extends IllegalStateException {
    Overtaken() {
      super(
          "someone else has changed the season meanwhile; look at it again, and repeat the change");
    }
  }

  /**
   * What the options of {@code run --add} ask for.
   *
   * @param given the names of those that the user set
   */
  public static SeasonChange of(TouchlineOptions options, Set<String> given) {
    List<Addition> additions = new ArrayList<>();
    GivenSources.in(options)
        .forEach((stream, path) -> additions.add(new Addition(stream, path, null)));
    Map<String, String> settings = KeptOptions.settings(options, given);
    Map<String, String> club = new TreeMap<>(settings);
    club.keySet().retainAll(Season.CLUB_FILES);
    settings.keySet().removeAll(Season.CLUB_FILES);
    Map<String, String> reading = KeptOptions.reading(options, given);
    for (String name : reading.keySet()) {
      if (additions.isEmpty() && !List.of("encoding", "timeFormat").contains(name)) {
        throw new IllegalArgumentException(
            "--%s reads only the files that come with it; to correct a recording, give its file too, or its copy in the season's recordings/"
                .formatted(name));
      }
    }
    return new SeasonChange(additions, reading, club, settings, List.of(), null);
  }

  public SeasonChange adding(Addition more) {
    return new SeasonChange(plus(additions, more), reading, club, settings, removals, basedOn);
  }

  /** Replaces the roster, periods, pitches or calendar by a file; with null, removes it. */
  public SeasonChange withClubFile(String name, @Nullable Path file) {
    Map<String, String> more = new TreeMap<>(club);
    more.put(name, Objects.toString(file, ""));
    return new SeasonChange(additions, reading, more, settings, removals, basedOn);
  }

  public SeasonChange removing(String recording) {
    return new SeasonChange(additions, reading, club, settings, plus(removals, recording), basedOn);
  }

  public SeasonChange onlyAt(String revision) {
    return new SeasonChange(additions, reading, club, settings, removals, revision);
  }

  private static <T> List<T> plus(List<T> list, T more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }
}
