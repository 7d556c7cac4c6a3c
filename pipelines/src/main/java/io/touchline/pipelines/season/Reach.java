package io.touchline.pipelines.season;

import io.touchline.club.Pitches;
import io.touchline.history.SearchLog;
import io.touchline.intake.StreamName;
import io.touchline.ranking.SearchWeek;
import io.touchline.stores.season.SeasonRecording;
import io.touchline.time.LocalDays;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** How far a change to some days' records reaches, and which records the new figures draw on. */
record Reach(Draft draft, List<SeasonRecording> recordings, int uvDays, boolean typingPause) {
  /** A search counts for this many days at most, whatever its time and however clocks change. */
  private static final int HISTORY_DAYS = (int) (SearchLog.REACH_MILLIS / LocalDays.DAY_MILLIS) + 1;

  /**
   * The histories that a change bears on.
   *
   * @param users their sorted keys
   * @param days those on which these users have searches that count
   */
  record Histories(LongBuffer users, Set<LocalDate> days) {}

  /** The days on which recordings have records of a stream. */
  static Set<LocalDate> daysOf(StreamName stream, Collection<SeasonRecording> some) {
    Set<LocalDate> days = new TreeSet<>();
    some.forEach(one -> days.addAll(one.daysOf(stream.label())));
    return days;
  }

  /** The days that can have figures of a stream. */
  Set<LocalDate> figureDays(StreamName stream) {
    Set<LocalDate> days = daysOf(stream, recordings);
    return stream == StreamName.VIEWS ? windows(days, 1) : days;
  }

  /** The days whose figures may change with the records of these. */
  Set<LocalDate> changedBy(StreamName stream, Set<LocalDate> touched) throws IOException {
    return switch (stream) {
      case FRAMES -> linked(touched, Link.CLOCKS, Link.DOUBTED_CLOCKS);
      case VIEWS -> windows(touched, 1);
      case CALLS -> linked(touched, Link.CALL_IDS, Link.CALL_IDS);
      default -> acrossMidnight(touched);
    };
  }

  /** The days whose records the figures of these draw on, but for histories. */
  Set<LocalDate> neededFor(StreamName stream, Set<LocalDate> renewed) throws IOException {
    return switch (stream) {
      case FRAMES -> linked(renewed, Link.DOUBTED_CLOCKS, Link.CLOCKS);
      case VIEWS -> windows(renewed, -1);
      case CALLS -> linked(renewed, Link.CALL_IDS, Link.CALL_IDS);
      default -> renewed;
    };
  }

  /** These days of searches and, if typing can join them, the ones beside them that have any. */
  Set<LocalDate> acrossMidnight(Set<LocalDate> days) {
    Set<LocalDate> all = new TreeSet<>(days);
    for (LocalDate day :
        typingPause ? daysOf(StreamName.SEARCHES, recordings) : Set.<LocalDate>of()) {
      if (days.contains(day.minusDays(1)) || days.contains(day.plusDays(1))) {
        all.add(day);
      }
    }
    return all;
  }

  /** The days of the {@link SearchWeek}, which every change to searches works out again. */
  List<LocalDate> lastWeekOfSearches(ZoneId zone) {
    LocalDate today = LocalDate.ofEpochDay(SearchWeek.today(new LocalDays(zone)));
    LocalDate last = new TreeSet<>(daysOf(StreamName.SEARCHES, recordings)).floor(today);
    return last == null
        ? List.of()
        : last.minusDays(SearchWeek.DAYS - 1L).datesUntil(last.plusDays(1)).toList();
  }

  /** The days of frames that other pitches bear on. */
  Set<LocalDate> movedBy(Pitches earlier, Pitches now) throws IOException {
    Set<LocalDate> days = new TreeSet<>();
    for (SeasonRecording one : earlier.equals(now) ? List.<SeasonRecording>of() : recordings) {
      if (Files.exists(draft.surveyOf(one).resolve(Link.PLACES.fileName()))) {
        Link.PLACES.read(
            draft.surveyOf(one),
            (day, place) -> {
              if (Places.differ(place, earlier, now)) {
                days.add(LocalDate.ofEpochDay(day));
              }
            });
      } else {
        // Format 1 allows a recording to lack that file.
        days.addAll(one.daysOf(StreamName.FRAMES.label()));
      }
    }
    return days;
  }

  /** The histories that searches of these days count in, or did; empty if that may be any. */
  Optional<Histories> histories(Set<LocalDate> touched) throws IOException {
    if (touched.containsAll(daysOf(StreamName.SEARCHES, recordings))) {
      return Optional.empty();
    }
    KeyDays users = keysOn(touched, Link.USERS);
    if (users.isFull()) {
      return Optional.empty();
    }
    KeyDays latest = new KeyDays();
    scan(
        Link.USERS,
        days -> true,
        (day, user) -> {
          if (users.dayOf(user) != 0) {
            latest.raise(user, day);
          }
        });
    LongPredicate changed =
        user -> users.dayOf(user) >= Math.max(1, latest.dayOf(user) - HISTORY_DAYS);
    BitSet needed = new BitSet();
    scan(
        Link.USERS,
        days -> true,
        (day, user) -> {
          if (!needed.get(day) && changed.test(user) && day >= latest.dayOf(user) - HISTORY_DAYS) {
            needed.set(day);
          }
        });
    long[] keys = users.keys().filter(changed).sorted().toArray();
    return Optional.of(new Histories(LongBuffer.wrap(keys), with(touched, needed)));
  }

  /** These days, and those that have by one link a key which these have, or had, by another. */
  private Set<LocalDate> linked(Set<LocalDate> days, Link from, Link to) throws IOException {
    Set<LocalDate> all = daysOf(to.stream, recordings);
    if (days.containsAll(all)) {
      return days;
    }
    KeyDays keys = keysOn(days, from);
    BitSet found = new BitSet();
    if (keys.isFull()) {
      all.forEach(day -> found.set((int) day.toEpochDay()));
    } else if (!keys.isEmpty()) {
      scan(
          to,
          held -> !days.containsAll(held),
          (day, key) -> {
            if (keys.dayOf(key) != 0) {
              found.set(day);
            }
          });
    }
    return with(days, found);
  }

  /** The keys that stand on these days, before the change or after it. */
  private KeyDays keysOn(Set<LocalDate> days, Link link) throws IOException {
    BitSet wanted = new BitSet();
    days.forEach(day -> wanted.set((int) day.toEpochDay()));
    KeyDays keys = new KeyDays();
    Link.Visitor gather =
        (day, key) -> {
          if (wanted.get(day)) {
            keys.raise(key, day);
          }
        };
    scan(link, held -> !Collections.disjoint(days, held), gather);
    for (SeasonRecording earlier : draft.before.recordings()) {
      if (draft.dropped.contains(earlier.folder() + "/" + link.fileName())) {
        link.read(draft.root.resolve(earlier.folder()), gather);
      }
    }
    return keys;
  }

  private void scan(Link link, Predicate<List<LocalDate>> worthReading, Link.Visitor visitor)
      throws IOException {
    for (SeasonRecording recording : recordings) {
      List<LocalDate> held = recording.daysOf(link.stream.label());
      if (!held.isEmpty() && worthReading.test(held)) {
        link.read(draft.surveyOf(recording), visitor);
      }
    }
  }

  /** Each day with the others of a window that begins there, or that ends there. */
  private Set<LocalDate> windows(Set<LocalDate> days, int direction) {
    Set<LocalDate> all = new TreeSet<>();
    for (long i = 0; i < uvDays; i++) {
      for (LocalDate day : days) {
        all.add(day.plusDays(i * direction));
      }
    }
    return all;
  }

  private static Set<LocalDate> with(Set<LocalDate> days, BitSet more) {
    Set<LocalDate> all = new TreeSet<>(days);
    more.stream().forEach(day -> all.add(LocalDate.ofEpochDay(day)));
    return all;
  }
}
