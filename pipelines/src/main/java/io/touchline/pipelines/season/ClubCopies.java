package io.touchline.pipelines.season;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.club.Pitches;
import io.touchline.pipelines.graph.Stages;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.sessions.CheckClub;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.Share;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The club's files as one state of a season has them: in UTF-8, with times that need no option.
 *
 * @param paths of copies that nobody edits while the job runs, by option
 */
record ClubCopies(Map<String, String> texts, Map<String, String> paths) {
  /** Where in a season a person finds one. */
  static String fileOf(String name) {
    return Season.CLUB + "/" + name + ".csv";
  }

  /**
   * Keeps the folder's own of each file that is given with other content, since it may have edits
   * that nothing else has. Returns a sentence on each.
   */
  List<String> setAsideReplaced(SeasonChange change, Draft draft) throws IOException {
    List<String> sentences = new ArrayList<>();
    for (String name : change.club().keySet()) {
      byte[] found = draft.club.get(name);
      String text = texts.get(name);
      if (found != null && (text == null || !holds(found, text))) {
        draft.write(fileOf(name) + ".bak", found);
        sentences.add(
            "%1$s is %2$s; what it had is kept as %1$s.bak."
                .formatted(fileOf(name), text == null ? "removed" : "replaced"));
      }
    }
    return sentences;
  }

  /** Writes copies into a folder. */
  static ClubCopies in(Path folder, Map<String, String> texts) throws IOException {
    Map<String, String> paths = new TreeMap<>();
    Files.createDirectories(folder);
    for (Map.Entry<String, String> text : texts.entrySet()) {
      Path copy = Files.writeString(folder.resolve(text.getKey() + ".csv"), text.getValue());
      paths.put(text.getKey(), copy.toString());
    }
    return new ClubCopies(texts, paths);
  }

  /**
   * Those that are given, and the folder's own of the others. Mistakes are named in the originals.
   *
   * @param settings gives the zone
   */
  static ClubCopies after(SeasonChange change, Draft draft, Parsers settings) throws IOException {
    Parsers given = KeptOptions.parsers(change.reading(), settings);
    // Options that come with recordings are not meant for a file that was edited in the folder.
    boolean withOptions = change.additions().isEmpty() && !change.reading().isEmpty();
    Parsers edited = withOptions ? given : KeptOptions.parsers(Map.of(), settings);
    Map<String, String> texts = new TreeMap<>();
    Map<String, String> origins = new TreeMap<>();
    for (String name : Season.CLUB_FILES) {
      Path own = draft.root.resolve(fileOf(name));
      byte[] found = draft.club.get(name);
      String path = change.club().getOrDefault(name, found == null ? "" : own.toString());
      if (path.isEmpty()) {
        if (found != null) {
          draft.dropped.add(fileOf(name));
        }
        continue;
      }
      String text = draft.before.club().get(name);
      boolean isGiven = change.club().containsKey(name);
      if (isGiven || text == null || !holds(found, text)) {
        Parsers parsers = isGiven ? given : edited;
        text = ClubFiles.plainText(name, path, parsers.encoding(), parsers.times());
      }
      // A file that needs no option stays as its editor saved it.
      if ((isGiven || withOptions) && !holds(found, text)) {
        draft.write(fileOf(name), saved(text));
      }
      texts.put(name, text);
      origins.put(name, path);
    }
    ClubCopies copies = in(draft.scratch("club"), texts);
    try {
      copies.stages(settings);
    } catch (IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      for (Map.Entry<String, String> origin : origins.entrySet()) {
        message =
            message.replace(copies.paths.getOrDefault(origin.getKey(), ""), origin.getValue());
      }
      throw new IllegalArgumentException(message, e);
    }
    return copies;
  }

  static boolean holds(byte @Nullable [] file, String text) {
    return Arrays.equals(file, text.getBytes(UTF_8)) || Arrays.equals(file, saved(text));
  }

  /** Without a byte order mark, Excel misreads every letter that is not ASCII. */
  static byte[] saved(String text) {
    return (text.chars().allMatch(letter -> letter < 128) ? text : "\uFEFF" + text).getBytes(UTF_8);
  }

  /** The notices on the files that are about no one day. */
  Share notices(Set<LocalDate> daysWithFrames, Parsers settings) {
    return new CheckClub(stages(settings).measurements().club())
        .overall(daysWithFrames).stream()
            .filter(notice -> !daysWithFrames.isEmpty())
            .map(ShareSums::shareOf)
            .reduce(Share.NONE, Share::plus);
  }

  /**
   * Whether the two say something else of a club day, their pitches aside.
   *
   * @param known the season's days of frames, whose notices may name any tag of the roster
   */
  Predicate<LocalDate> differsFrom(
      ClubCopies other, Map<String, Season.Day> known, Parsers settings) {
    if (texts.equals(other.texts)) {
      return day -> false;
    } else if (texts.containsKey("roster") != other.texts.containsKey("roster")) {
      return day -> true;
    }
    Club mine = stages(settings).measurements().club();
    try {
      Club theirs = other.stages(settings).measurements().club();
      boolean otherTags = !mine.roster().tags().equals(theirs.roster().tags());
      return day ->
          !mine.digestOn(day).equals(theirs.digestOn(day))
              || (otherTags
                  && Stream.ofNullable(known.get(day.toString()))
                      .anyMatch(found -> !found.share().notices().isEmpty()));
    } catch (IllegalArgumentException refusedByThisRelease) {
      return day -> true;
    }
  }

  /** None if this release refuses them, in which case every day {@link #differsFrom differs}. */
  Pitches pitches() {
    try {
      String path = paths.get("pitches");
      return path == null ? Pitches.NONE : Pitches.read(path, UTF_8);
    } catch (IllegalArgumentException refusedByThisRelease) {
      return Pitches.NONE;
    }
  }

  Club club(Parsers settings) {
    return stages(settings).measurements().club();
  }

  private Stages stages(Parsers settings) {
    KeptOptions.Kept options = KeptOptions.parse(paths);
    return Stages.of(options, Parsers.of(options, settings.times().zone()));
  }
}
