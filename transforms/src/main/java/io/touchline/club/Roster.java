package io.touchline.club;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Who wore which tag, and when. */
public final class Roster implements Serializable {
  public static final Roster EMPTY = new Roster();

  /** The start of an entry that has none; likewise {@link #FOR_EVER} is its end. */
  static final long ALWAYS = Long.MIN_VALUE;

  static final long FOR_EVER = Long.MAX_VALUE;

  /** From one instant up to, not including, another. */
  public record Term(long fromMillis, long untilMillis) implements Serializable {
    public Term {
      if (untilMillis <= fromMillis) {
        throw new IllegalArgumentException("'until' is before 'from', or at the same time");
      }
    }

    boolean overlaps(Term other) {
      return fromMillis < other.untilMillis && other.fromMillis < untilMillis;
    }

    /** An open-ended term gives way to one with both ends, and to one that lies within it. */
    boolean overrides(Term other) {
      boolean within = fromMillis >= other.fromMillis && untilMillis <= other.untilMillis;
      return overlaps(other) && other.isOpen() && (!isOpen() || (within && !equals(other)));
    }

    private boolean isOpen() {
      return fromMillis == ALWAYS || untilMillis == FOR_EVER;
    }
  }

  /** A player has a tag for some time. */
  public record Entry(String tag, Player player, Term term) implements Serializable {
    /** Whether it has both a start and an end. */
    public boolean isDated() {
      return !term.isOpen();
    }
  }

  private final Map<String, List<Entry>> byTag = new TreeMap<>();

  Roster() {}

  public Optional<Player> playerAt(String tag, long millis) {
    return entryAt(tag, millis).map(Entry::player);
  }

  /**
   * Gives each entry with each stretch of time before an instant in which no other overrides it.
   */
  public void forEachTerm(long untilMillis, BiConsumer<Entry, Term> action) {
    byTag.forEach(
        (tag, entries) -> {
          TreeSet<Long> edges = new TreeSet<>(List.of(untilMillis));
          entries.forEach(
              one -> Collections.addAll(edges, one.term.fromMillis, one.term.untilMillis));
          for (long from : edges.headSet(untilMillis)) {
            Term term = new Term(from, Objects.requireNonNull(edges.higher(from)));
            entryAt(tag, from).ifPresent(entry -> action.accept(entry, term));
          }
        });
  }

  private Optional<Entry> entryAt(String tag, long millis) {
    return entriesOf(tag).stream()
        .filter(entry -> entry.term.fromMillis <= millis && millis < entry.term.untilMillis)
        .reduce((one, other) -> other.term.overrides(one.term) ? other : one);
  }

  /** In the order of text. */
  public Set<String> tags() {
    return Collections.unmodifiableSet(byTag.keySet());
  }

  /**
   * Another tag of the roster that looks like this one, as {@code 7.0} or {@code 007} do {@code 7}.
   */
  public Optional<String> tagLike(String tag) {
    return tags().stream()
        .filter(other -> !other.equals(tag) && plain(other).equals(plain(tag)))
        .findFirst();
  }

  public List<String> names() {
    return players().map(Player::name).distinct().toList();
  }

  public boolean isEmpty() {
    return byTag.isEmpty();
  }

  public boolean namesTeams() {
    return players().anyMatch(player -> player.team() != null);
  }

  /** Whether this is a player's name or a tag. */
  boolean knows(String name) {
    return byTag.containsKey(name) || players().anyMatch(player -> player.name().equals(name));
  }

  List<Entry> entriesOf(String tag) {
    return byTag.getOrDefault(tag, List.of());
  }

  /** Only while the roster is being built. Refuses one tag for two players at one time. */
  void add(Entry entry) {
    for (Entry other : entriesOf(entry.tag)) {
      if (entry.term.overlaps(other.term)
          && !entry.term.overrides(other.term)
          && !other.term.overrides(entry.term)) {
        throw new IllegalArgumentException(
            "tag %s already belongs to %s; give each its own time with 'from' and 'until'"
                .formatted(entry.tag, other.player.name()));
      }
    }
    byTag.computeIfAbsent(entry.tag, tag -> new ArrayList<>()).add(entry);
  }

  private static String plain(String tag) {
    return tag.toLowerCase(Locale.ROOT).replaceAll("^0+|[.,]0+$", "");
  }

  private Stream<Player> players() {
    return byTag.values().stream().flatMap(List::stream).map(Entry::player);
  }
}
