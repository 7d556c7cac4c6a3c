package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Scope;
import io.touchline.pipelines.io.files.StoredFile;
import io.touchline.pipelines.io.recordings.KeptSearches;
import io.touchline.pipelines.io.recordings.Recorded;
import io.touchline.pipelines.io.recordings.RecordingReader;
import io.touchline.pipelines.io.recordings.SeasonInputs;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.season.SeasonRecording;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/** A season's recordings while a change takes some out and puts others in. */
final class Shelf {
  private static final int ID_CHARS = 12;

  private final Draft draft;
  private final Parsers settings;
  private final Map<String, SeasonRecording> byId = new ConcurrentSkipListMap<>();
  private final Set<String> surveyed = ConcurrentHashMap.newKeySet();
  private final SeasonSieve sieve;

  /** The ids of the recordings that someone was taken out of, and of what was left of them. */
  private final Set<String> resifted = ConcurrentHashMap.newKeySet();

  private final AtomicInteger repeats = new AtomicInteger();

  Shelf(Draft draft, Parsers settings, SeasonSieve sieve) {
    this.sieve = sieve;
    this.draft = draft;
    this.settings = settings;
    draft.before.recordings().forEach(one -> byId.put(one.id(), one));
  }

  List<SeasonRecording> all() {
    return List.copyOf(byId.values());
  }

  /** Those that are new, or have been read anew. */
  List<SeasonRecording> added() {
    return all().stream().filter(one -> surveyed.contains(one.id())).toList();
  }

  /** Those that are gone, or have been read anew, as they were. */
  List<SeasonRecording> removed() {
    return draft.before.recordings().stream()
        .filter(one -> surveyed.contains(one.id()) || !byId.containsKey(one.id()))
        .toList();
  }

  /** How many of the files that were given the season had already. */
  int repeats() {
    return repeats.get();
  }

  void remove(String idOrName) throws IOException {
    List<String> asked = List.of(idOrName, new File(idOrName).getAbsolutePath());
    List<SeasonRecording> found =
        all().stream()
            .filter(one -> Stream.of(one.id(), one.name(), one.origin()).anyMatch(asked::contains))
            .toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "%s has %s %s; give an id from touchline recordings --out=%s"
              .formatted(
                  draft.root,
                  found.isEmpty() ? "no recording" : found.size() + " recordings named",
                  idOrName,
                  draft.root));
    }
    byId.remove(found.get(0).id());
    dropFilesOf(found.get(0));
  }

  /** Keeps and surveys the files that are new, or that come with other options. */
  void add(SeasonChange change) throws IOException {
    List<Offer> offers = Collections.synchronizedList(new ArrayList<>());
    for (SeasonChange.Addition addition : change.additions()) {
      if (ServerAddress.kindOf(addition.path()).isPresent()) {
        throw new IllegalArgumentException(
            "--add takes files, and --%s is a server; add the --archive of a live run instead"
                .formatted(addition.stream().label()));
      }
      Map<String, String> reading = new TreeMap<>(change.reading());
      reading.putAll(addition.reading());
      int first = offers.size();
      Parallel.forEach(
          StoredFile.matching(addition.stream(), addition.path()),
          found -> {
            StoredFile file = addition.name() == null ? found : found.named(addition.name());
            String digest = Digests.of(file, OutputStream.nullOutputStream());
            String left = sieve.successor(digest, file.stem());
            Offer asLeft = new Offer(addition.stream(), file, left, reading);
            if (left.isEmpty()) {
              repeats.incrementAndGet();
            } else {
              offers.add(
                  asLeft.among(byId.values()).isPresent()
                      ? asLeft
                      : new Offer(addition.stream(), file, digest, reading));
            }
          });
      Offer.requireNoCorrectionAmongNew(offers.subList(first, offers.size()), byId.values());
    }
    offers.sort(Comparator.comparing(offer -> offer.file().name()));
    List<Offer> longest = new ArrayList<>();
    for (Offer offer : offers) {
      Offer whole = succeed(offer).orElse(null);
      Offer rest =
          whole == null || whole.among(byId.values()).isPresent()
              ? whole
              : whole.sifted(sieve, false).orElse(null);
      // What is left may have grown from what was left of an earlier file.
      (rest == null || rest.equals(whole) ? Optional.ofNullable(rest) : succeed(rest))
          .ifPresentOrElse(longest::add, repeats::incrementAndGet);
    }
    Parallel.forEach(
        longest.stream().collect(Collectors.groupingBy(Offer::digest)).values(),
        alike -> IOConsumer.forEach(alike, this::take));
  }

  /** Puts in the place of each recording that has forgotten people what is left of it. */
  void siftAll() throws IOException {
    for (SeasonRecording one : all()) {
      Offer whole =
          new Offer(
              StreamName.labelled(one.stream()),
              SeasonInputs.kept(draft.root, one),
              one.digest(),
              one.options());
      Offer rest = whole.sifted(sieve, true).orElse(null);
      if (!whole.equals(rest)) {
        remove(one.id());
        resifted.add(one.id());
        if (rest != null) {
          take(rest);
        }
      }
    }
    resifted.addAll(surveyed);
  }

  /** Whether a recording has come or gone only because someone was taken out of it. */
  boolean isResifted(SeasonRecording recording) {
    return resifted.contains(recording.id());
  }

  /** What a job reads of the recordings. */
  List<Recorded> readersFor(Scope scope) throws IOException {
    List<Recorded> readers = new ArrayList<>();
    for (SeasonRecording one : all()) {
      List<StreamName> wanted =
          scope.streams().stream()
              .filter(kind -> !Collections.disjoint(scope.read(kind), one.daysOf(kind.label())))
              .toList();
      Optional<Recorded> part =
          wanted.equals(List.of(StreamName.SEARCHES))
              ? KeptSearches.in(draft.surveyOf(one), one)
              : Optional.empty();
      if (!wanted.isEmpty()) {
        readers.add(
            part.isPresent() ? part.get() : RecordingReader.of(draft.homeOf(one), one, settings));
      }
    }
    return readers;
  }

  /** Surveys all the others again, for settings under which their parsers say something else. */
  void surveyAll() throws IOException {
    Parallel.forEach(
        all().stream().filter(one -> !surveyed.contains(one.id())).toList(), this::survey);
  }

  /**
   * Takes out the recordings that a file has grown from, and gives it their options. Empty if a
   * recording has grown from the file.
   */
  private Optional<Offer> succeed(Offer offer) throws IOException {
    if (byId.values().stream().anyMatch(one -> one.digest().equals(offer.digest()))) {
      return Optional.of(offer);
    }
    Map<String, String> reading = new TreeMap<>();
    for (SeasonRecording one : all()) {
      if (one.stream().equals(offer.stream().label())) {
        Growth growth = Growth.between(one, draft.root, offer.file());
        if (growth == Growth.SHORTER) {
          return Optional.empty();
        } else if (growth == Growth.LONGER) {
          reading.putAll(one.options());
          remove(one.id());
        }
      }
    }
    reading.putAll(offer.reading());
    return Optional.of(new Offer(offer.stream(), offer.file(), offer.digest(), reading));
  }

  /** A file that is added again keeps those of its options that are not given anew. */
  private void take(Offer offer) throws IOException {
    String stream = offer.stream().label();
    SeasonRecording known = offer.among(byId.values()).orElse(null);
    if (known != null) {
      Map<String, String> options = new TreeMap<>(known.options());
      options.putAll(offer.reading());
      if (options.equals(known.options())) {
        repeats.incrementAndGet();
      } else {
        survey(known.readWith(options));
      }
      return;
    }
    String id = Digests.of(String.join("\n", stream, offer.digest(), offer.file().stem()));
    SeasonRecording recording =
        new SeasonRecording(
            id.substring(0, ID_CHARS),
            offer.digest(),
            false,
            stream,
            offer.file().name(),
            offer.reading(),
            Map.of(),
            Map.of());
    try (OutputStream kept = draft.createGzipped(recording.file())) {
      if (!Digests.of(offer.file(), kept).equals(offer.digest())) {
        throw new IOException(
            offer.file().name() + " is still being written; add it when it is whole");
      }
    }
    survey(recording);
  }

  private void survey(SeasonRecording recording) throws IOException {
    dropFilesOf(recording);
    draft.dropped.remove(recording.file());
    byId.put(recording.id(), Survey.of(recording, draft, settings));
    surveyed.add(recording.id());
  }

  private void dropFilesOf(SeasonRecording recording) throws IOException {
    draft.dropped.addAll(new LocalStorage(draft.root).list(recording.folder()));
    recording
        .shares()
        .keySet()
        .forEach(stream -> draft.dropped.add(recording.rejectedFile(stream)));
  }
}
