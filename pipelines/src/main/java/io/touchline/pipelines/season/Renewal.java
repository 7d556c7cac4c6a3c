package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Scope;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which days of each stream a change alters, and so what its job must write and read.
 *
 * <ul>
 *   <li>Frames alter their club days, and a day whose doubtful clocks are compared with them.
 *   <li>Views alter the windows that hold their days; searches, those days and their users'
 *       histories; and calls, their days and any day that has one of their ids.
 *   <li>A club's file alters the days of which it now says something else, or for the pitches,
 *       those with a fix near one that changed.
 *   <li>A setting, or a release that measures differently, alters all days.
 * </ul>
 */
final class Renewal {
  static final List<StreamName> KINDS =
      List.of(StreamName.FRAMES, StreamName.VIEWS, StreamName.SEARCHES, StreamName.CALLS);

  private final Reach reach;
  private final Draft draft;

  /** Has the streams whose tables are written anew, also where no day of them changes. */
  private final Map<StreamName, Set<LocalDate>> changed = new EnumMap<>(StreamName.class);

  private final Set<StreamName> whole = EnumSet.noneOf(StreamName.class);

  Renewal(Reach reach) {
    this.reach = reach;
    draft = reach.draft();
  }

  /** Adds what changes with the records of some days. */
  void touch(StreamName stream, Set<LocalDate> days) throws IOException {
    changed.computeIfAbsent(stream, first -> new TreeSet<>()).addAll(reach.changedBy(stream, days));
  }

  void touchAll(StreamName stream) {
    Set<LocalDate> days = changed.computeIfAbsent(stream, first -> new TreeSet<>());
    days.addAll(reach.figureDays(stream));
    draft.before.daysOf(stream.label()).keySet().forEach(day -> days.add(LocalDate.parse(day)));
    whole.add(stream);
  }

  Reach reach() {
    return reach;
  }

  Map<StreamName, Set<LocalDate>> changed() {
    return changed;
  }

  /** Whether no earlier row of a stream stays. */
  boolean isWhole(StreamName stream) {
    return whole.contains(stream);
  }

  /**
   * What the job works out: the changed days, and those that the stores lack.
   *
   * @param charted whether calls go to a chart, which also has the days between them
   */
  Scope scope(ZoneId zone, List<Follower> stores, boolean charted) throws IOException {
    Map<StreamName, Set<LocalDate>> renewed = new EnumMap<>(StreamName.class);
    Map<StreamName, Set<LocalDate>> read = new EnumMap<>(StreamName.class);
    Set<LocalDate> wholeSearchDays = new TreeSet<>();
    String usersFile = null;
    for (StreamName stream : KINDS) {
      TreeSet<LocalDate> days = new TreeSet<>();
      stores.forEach(store -> days.addAll(store.behind(draft.before, stream)));
      boolean behind = !days.isEmpty();
      if (!behind && !changed.containsKey(stream)) {
        continue;
      }
      days.addAll(changed.getOrDefault(stream, Set.of()));
      if (stream == StreamName.CALLS && charted && !days.isEmpty()) {
        days.addAll(reach.figureDays(stream));
        days.addAll(days.first().datesUntil(days.last()).toList());
      }
      renewed.put(stream, days);
      read.put(stream, reach.neededFor(stream, days));
      if (stream == StreamName.SEARCHES) {
        // Whose searches a store has missed is no longer known, if their recording is gone.
        Reach.Histories some = behind ? null : reach.histories(days).orElse(null);
        if (some == null) {
          days.addAll(reach.figureDays(stream));
        } else {
          ByteBuffer keys = ByteBuffer.allocate(Long.BYTES * some.users().remaining());
          keys.asLongBuffer().put(some.users());
          usersFile = Files.write(draft.scratch("users"), keys.array()).toString();
        }
        wholeSearchDays.addAll(days);
        wholeSearchDays.addAll(reach.lastWeekOfSearches(zone));
        wholeSearchDays.addAll(reach.acrossMidnight(wholeSearchDays));
        Set<LocalDate> all = reach.acrossMidnight(some == null ? Set.of() : some.days());
        all.addAll(wholeSearchDays);
        read.put(stream, all);
      }
    }
    return new Scope(zone, renewed, read, wholeSearchDays, usersFile);
  }

  /** Each stream's days after the change, given the shares that the job found. */
  Map<String, Map<String, Season.Day>> days(
      String revision, Map<String, Map<String, Share>> found) {
    Map<String, Map<String, Season.Day>> all = new TreeMap<>();
    for (StreamName stream : KINDS) {
      for (LocalDate day : reach.figureDays(stream)) {
        Season.Day known = draft.before.daysOf(stream.label()).get(day.toString());
        if (known == null || changed.getOrDefault(stream, Set.of()).contains(day)) {
          Share share = found.getOrDefault(stream.label(), Map.of()).get(day.toString());
          known = new Season.Day(revision, share == null ? Share.NONE : share);
        }
        all.computeIfAbsent(stream.label(), first -> new TreeMap<>()).put(day.toString(), known);
      }
    }
    return all;
  }
}
