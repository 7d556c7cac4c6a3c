package io.touchline.pipelines.season;

import io.touchline.club.Club;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.io.files.SiftedFile;
import io.touchline.pipelines.io.files.StoredFile;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenPerson;
import io.touchline.stores.season.Season;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Keeps forgotten people out of what a season holds. Each change takes them out of its new files,
 * and takes those who are new on the list out of all that the season has kept.
 */
final class SeasonSieve {
  private final Draft draft;
  private final Parsers settings;
  private final Forgotten list;
  private final Forgotten pending;
  private final Club club;
  private final ClubSieve sheets;
  private final Map<String, String> sifted;
  private final LongAdder traces = new LongAdder();

  /** Takes the club's files with them still in, which say which tags they wore. */
  SeasonSieve(Draft draft, Forgotten list, ClubCopies given, Parsers settings) {
    this.draft = draft;
    this.list = list;
    this.settings = settings;
    club = list.hasPlayers() ? given.club(settings) : Club.NONE;
    sheets = new ClubSieve(list, given.texts().get("roster"), settings.times());
    sifted = new ConcurrentHashMap<>(draft.before.sifted());
    pending =
        Forgotten.of(
                list.people().stream()
                    .filter(one -> !draft.before.forgotten().contains(digestOf(one)))
                    .toList())
            .sparing(club.roster().names());
  }

  /** As {@link Season#forgotten}. */
  List<String> digests() {
    return list.people().stream().map(SeasonSieve::digestOf).toList();
  }

  /** Whether the season may still hold someone. */
  boolean isBehind() {
    return !pending.isEmpty();
  }

  /** As {@link Season#sifted}. */
  Map<String, String> sifted() {
    return sifted;
  }

  /** How many records have been taken out so far. */
  long traces() {
    return traces.sum();
  }

  /** The club's files without them. Writes those that change, and their earlier copies. */
  ClubCopies without(ClubCopies given, Consumer<String> announce) throws IOException {
    if (!list.hasPlayers()) {
      return given;
    }
    Map<String, String> texts = new TreeMap<>(given.texts());
    for (String name : Season.CLUB_FILES) {
      String file = ClubCopies.fileOf(name);
      String text = texts.get(name);
      String rest = text == null ? null : sheets.without(name, text);
      if (rest != null && !rest.equals(text)) {
        announce.accept(file + " named a forgotten player, who is taken out of it.");
        texts.put(name, rest);
        draft.replace(file, rest.isEmpty() ? null : ClubCopies.saved(rest));
      }
      Path copy =
          (draft.fresh.exists(file + ".bak") ? draft.fresh.root() : draft.root)
              .resolve(file + ".bak");
      if (Files.exists(copy)) {
        byte[] earlier = Files.readAllBytes(copy);
        byte[] later = sheets.without(name, earlier);
        if (!Arrays.equals(earlier, later)) {
          draft.replace(file + ".bak", later);
        }
      }
    }
    texts.values().removeIf(String::isEmpty);
    return ClubCopies.in(draft.scratch("sifted-club"), texts);
  }

  /** The digest of what was last left of a file; empty if nothing was. */
  String successor(String digest, String stem) {
    String next = sifted.getOrDefault(keyOf(digest, stem), sifted.get(keyOf(digest, "")));
    return next == null ? digest : next.isEmpty() ? next : successor(next, stem);
  }

  /**
   * The same file if they are not in it, and empty if nothing else is.
   *
   * @param kept whether the season has it already
   */
  Optional<StoredFile> without(
      StreamName stream, StoredFile file, String digest, Map<String, String> reading, boolean kept)
      throws IOException {
    if (list.isEmpty()) {
      return Optional.of(file);
    }
    SiftedFile sieve =
        new SiftedFile(
            stream,
            file,
            KeptOptions.parsers(reading, settings),
            kept ? pending : sheets.who(),
            club);
    long found = sieve.traces();
    if (found == 0) {
      return Optional.of(file);
    }

    Optional<StoredFile> rest =
        sieve.writeTo(
            Files.createDirectories(draft.scratch("sifted")).resolve(UUID.randomUUID().toString()));
    String left = rest.isEmpty() ? "" : Digests.of(rest.get(), OutputStream.nullOutputStream());
    if (left.equals(digest)) {
      return Optional.of(file);
    }
    traces.add(found);
    if (stream != StreamName.FRAMES) {
      sifted.put(keyOf(digest, ""), left);
    } else if (kept) {
      // Its name may be its tag. A new file of frames is judged anew each time that it is added,
      // since the roster may by then name the tag's next wearer.
      sifted.put(keyOf(digest, file.stem()), left);
    }
    return rest;
  }

  private static String digestOf(ForgottenPerson person) {
    return Digests.of(person.toJson());
  }

  private static String keyOf(String digest, String stem) {
    return Digests.of(digest + "\n" + stem);
  }
}
