package io.touchline.stores.people;

import io.touchline.stores.people.ForgottenPerson.Span;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the places and the roster say of who wore which tag, gathered for one player who is to be
 * forgotten. Since that cannot be undone, it refuses where they leave a doubt.
 */
public final class Wearers {
  /** After a crash of a live run, two wearers' sessions may overlap by some seconds. */
  private static final long HANDOVER_MILLIS = 5000;

  private static final int MOST_NAMED = 40;

  /**
   * Someone wore a tag from one instant up to, not including, another.
   *
   * @param player null if nobody is named
   * @param sure as in {@link Span}
   */
  public record Worn(
      String tag,
      @Nullable String player,
      @Nullable String team,
      long from,
      long until,
      boolean sure) {
    private boolean overlaps(Worn other) {
      return Math.max(from, other.from) + HANDOVER_MILLIS < Math.min(until, other.until);
    }
  }

  private final String name;
  private final Forgotten person;
  private final List<Worn> own = new ArrayList<>();
  private final List<Worn> others = new ArrayList<>();
  private final NavigableSet<String> names = new TreeSet<>();

  /** Seconds that follow one another are joined as they come, since a season has millions. */
  private final Map<String, Deque<Span>> spans = new HashMap<>();

  /** Takes a player's name, or a tag that has none. */
  public Wearers(String name) {
    this.name = name;
    person = Forgotten.of(List.of(ForgottenPerson.player(name, List.of())));
  }

  /** Picks the player's rows. */
  public Filter filter() {
    return new Filter(null, null, null, null, name);
  }

  /** Takes all sessions of some results, and the player's seconds. */
  public void addAll(Results results) {
    results.allRows(Tables.SESSIONS, Filter.ALL).forEach(this::add);
    results.allRows(Tables.SECONDS, filter()).forEach(this::add);
  }

  /** Takes a session, or a second. */
  public void add(Row row) {
    String column = row.table().timeColumn();
    long from = row.time(column).toEpochSecond() * 1000;
    long until = row.time(column.equals("time") ? column : "end").toEpochSecond() * 1000 + 1000;
    String team = (String) row.get("team");
    Worn worn = new Worn(row.text("tag"), (String) row.get("player"), team, from, until, true);
    add(worn);
    if (team != null && isOwn(worn)) {
      add(new Span(ForgottenPerson.ofTeam(row.text("field"), team), from, until, true));
    }
  }

  public void add(Worn worn) {
    Stream.ofNullable(worn.player).forEach(names::add);
    if (isOwn(worn)) {
      add(new Span(ForgottenPerson.ofTag(worn.tag), worn.from, worn.until, worn.sure));
    }
    if (worn.until - HANDOVER_MILLIS > worn.from && (isOwn(worn) || worn.player != null)) {
      (isOwn(worn) ? own : others).add(worn);
    }
  }

  /** Every name that was met. */
  public Set<String> names() {
    return names;
  }

  /** The first of those, for a message. */
  public String someNames() {
    return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
  }

  /**
   * The player's entry.
   *
   * @throws IllegalArgumentException if the name, or whose some frames are, is in doubt
   */
  public ForgottenPerson entry(ZoneId zone) {
    for (String other : names) {
      if (!other.equals(name) && person.hasPlayer(other)) {
        throw doubt(
            names.contains(name)
                ? "it cannot be told from %s; first write that name otherwise, or the same"
                : "no player is written so; did you mean %s?",
            other);
      }
    }
    for (Worn mine : own) {
      for (Worn other : others) {
        if (mine.tag.equals(other.tag) && mine.overlaps(other)) {
          throw doubt(
              "tag %s is also given to %s on %s; first correct the roster, with 'from' and 'until', or the results that are wrong",
              mine.tag, other.player, dayOf(mine, other, zone));
        }
      }
      for (Worn twin : own) {
        if (mine.team != null
            && twin.team != null
            && !mine.team.equals(twin.team)
            && !mine.tag.equals(twin.tag)
            && mine.overlaps(twin)) {
          throw doubt(
              "that name is in both %s and %s at one time, with tags %s and %s; first give each of them a name of their own",
              mine.team, twin.team, mine.tag, twin.tag);
        }
      }
    }
    return ForgottenPerson.player(name, spans.values().stream().flatMap(Deque::stream).toList());
  }

  private boolean isOwn(Worn worn) {
    return worn.player == null ? worn.tag.equals(name) : worn.player.equals(name);
  }

  private void add(Span next) {
    Deque<Span> earlier = spans.computeIfAbsent(next.of(), first -> new ArrayDeque<>());
    Span last = earlier.peekLast();
    boolean follows = last != null && last.until() == next.from() && last.sure() == next.sure();
    earlier.add(
        follows
            ? new Span(next.of(), earlier.removeLast().from(), next.until(), next.sure())
            : next);
  }

  private static LocalDate dayOf(Worn one, Worn other, ZoneId zone) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(Math.max(one.from, other.from)), zone);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private IllegalArgumentException doubt(String why, @Nullable Object... parts) {
    return new IllegalArgumentException(
        "--player=" + name + " has changed nothing: " + String.format(why, parts));
  }
}
