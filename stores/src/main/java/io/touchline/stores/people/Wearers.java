package io.touchline.stores.people;

import io.touchline.stores.people.ForgottenPerson.Span;
import io.touchline.stores.read.Filter;
import io.touchline.stores.rows.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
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

  /** A frame this near a session is taken for its wearer's, unless the player has had the tag. */
  private static final long NEAR_MILLIS = Duration.ofHours(1).toMillis();

  private static final int MOST_NAMED = 40;

  /**
   * Someone wore a tag from one instant up to, not including, another.
   *
   * @param player null if nobody is named
   * @param field null in a roster
   * @param sure as in {@link Span}
   */
  public record Worn(
      String tag,
      @Nullable String player,
      @Nullable String team,
      @Nullable String field,
      long from,
      long until,
      boolean sure) {
    private boolean overlaps(Worn other) {
      return Math.max(from, other.from) + HANDOVER_MILLIS < Math.min(until, other.until);
    }

    private Worn during(long start, long end) {
      return new Worn(tag, player, team, field, start, end, sure);
    }
  }

  private final String name;
  private final ZoneId zone;
  private final Function<String, RuntimeException> refusal;
  private final Map<String, List<Worn>> byTag = new TreeMap<>();
  private final NavigableSet<String> names = new TreeSet<>();

  /** Takes a player's name, or a tag that has none, and what makes a refusal of a reason. */
  public Wearers(String name, ZoneId zone, Function<String, RuntimeException> refusal) {
    this.name = name;
    this.zone = zone;
    this.refusal = refusal;
  }

  /** Picks the player's rows. */
  public Filter filter() {
    return new Filter(null, null, null, null, name);
  }

  /** Takes a session, or a second. */
  public void add(Row row) {
    String column = row.table().timeColumn();
    add(
        new Worn(
            row.text("tag"),
            (String) row.get("player"),
            (String) row.get("team"),
            row.text("field"),
            row.time(column).toEpochSecond() * 1000,
            row.time(column.equals("time") ? column : "end").toEpochSecond() * 1000 + 1000,
            true));
  }

  /** Seconds that follow one another are joined as they come, since a season has millions. */
  public void add(Worn next) {
    Stream.ofNullable(next.player).forEach(names::add);
    List<Worn> earlier = byTag.computeIfAbsent(next.tag, first -> new ArrayList<>());
    Worn last = earlier.isEmpty() ? next : earlier.get(earlier.size() - 1);
    if (last.during(last.until, next.until).equals(next)) {
      earlier.set(earlier.size() - 1, last.during(last.from, next.until));
    } else {
      earlier.add(next);
    }
  }

  /** Whether the player is known only by a tag. */
  public boolean isTag() {
    return byTag.getOrDefault(name, List.of()).stream().anyMatch(one -> one.player == null);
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
   * The player's entry. Refuses if the name, or whose some frames or rows are, is in doubt.
   *
   * @param hasRoster whether a roster says of every frame if it is theirs
   */
  public ForgottenPerson entry(boolean hasRoster) {
    requireOneSpelling();
    List<Worn> own = byTag.values().stream().flatMap(List::stream).filter(this::isOwn).toList();
    List<Span> spans = new ArrayList<>();
    for (Worn mine : own) {
      requireOneWearer(mine, hasRoster);
      requireNoNamesake(mine, own);
      spans.add(new Span(ForgottenPerson.ofTag(mine.tag), mine.from, mine.until, mine.sure));
      if (mine.field != null && mine.team != null) {
        String team = ForgottenPerson.ofTeam(mine.field, mine.team);
        spans.add(new Span(team, mine.from, mine.until, true));
      }
    }
    // Whoever is known by a tag has all its frames that have no name, where names can be told.
    if (isTag() && (hasRoster || names.isEmpty())) {
      long now = System.currentTimeMillis();
      spans.add(new Span(ForgottenPerson.ofTag(name), Long.MIN_VALUE, now, false));
    }
    return ForgottenPerson.player(name, spans);
  }

  /**
   * Whether someone else is known to have had a tag at some time.
   *
   * @param shared whether the player has had it too, so that only a name at that very time shows it
   */
  public boolean isAnothers(String tag, long millis, boolean shared) {
    long slack = shared ? 0 : NEAR_MILLIS;
    List<Worn> all = byTag.getOrDefault(tag, List.of());
    for (int i = 0; i < all.size(); i++) {
      Worn one = all.get(i);
      if (one.from <= millis + slack
          && millis - slack < one.until
          && !(shared && one.player == null)) {
        Collections.swap(all, 0, i); // The next frame is likely to be of the same session.
        return true;
      }
    }
    return false;
  }

  public LocalDate dayOf(long millis) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone);
  }

  private void requireOneSpelling() {
    for (String other : names) {
      if (!other.equals(name)
          && ForgottenPerson.ofPlayer(other).equals(ForgottenPerson.ofPlayer(name))) {
        throw refusal.apply(
            names.contains(name)
                ? "it cannot be told from %s; first write that name otherwise, or the same"
                    .formatted(other)
                : "no player is written so; did you mean %s?".formatted(other));
      }
    }
  }

  private void requireOneWearer(Worn mine, boolean hasRoster) {
    for (Worn other : byTag.getOrDefault(mine.tag, List.of())) {
      if (!isOwn(other) && other.player != null && mine.overlaps(other)) {
        throw refusal.apply(
            "tag %s is also given to %s on %s; first correct the roster, with 'from' and 'until', or the results that are wrong"
                .formatted(mine.tag, other.player, dayOf(Math.max(mine.from, other.from))));
      } else if (!isOwn(other) && other.player == null && !hasRoster) {
        throw refusal.apply(
            "their tag %s has rows with no name on %s; give a --roster with their rows, to say who wore it then"
                .formatted(mine.tag, dayOf(other.from)));
      }
    }
  }

  private void requireNoNamesake(Worn mine, List<Worn> own) {
    for (Worn twin : own) {
      if (mine.overlaps(twin)
          && mine.team != null
          && twin.team != null
          && !mine.team.equals(twin.team)
          && !mine.tag.equals(twin.tag)) {
        throw refusal.apply(
            "that name is in both %s and %s at one time, with tags %s and %s; first give each of them a name of their own"
                .formatted(mine.team, twin.team, mine.tag, twin.tag));
      }
    }
  }

  private boolean isOwn(Worn worn) {
    return name.equals(worn.player == null ? worn.tag : worn.player);
  }
}
