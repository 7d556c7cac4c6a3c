package io.touchline.stores.people;

import io.touchline.stores.people.ForgottenPerson.Span;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some forgotten people, and which keys, names, frames and rows are theirs. Safe for threads. */
public final class Forgotten {
  public static final Forgotten NONE = of(List.of());

  /** The columns in which a club may write a name. */
  public static final List<String> FREE_TEXT = List.of("period", "session_name");

  /** Each frame asks about its tag and its name, so the hashes of so many are kept. */
  private static final int MOST_REMEMBERED = 10_000;

  private final Map<String, ForgottenPerson> byHash = new TreeMap<>();
  private final Map<String, List<Span>> spans = new HashMap<>();
  private final Mentions users;
  private final Mentions players;
  private final Map<String, List<Span>> spansByTag = new ConcurrentHashMap<>();
  private final Map<String, Boolean> byName = new ConcurrentHashMap<>();

  private Forgotten(Collection<ForgottenPerson> people, Collection<String> spared) {
    people.forEach(one -> byHash.merge(one.hash(), one, ForgottenPerson::plus));
    byHash.values().stream()
        .flatMap(one -> one.spans().stream())
        .forEach(span -> spans.computeIfAbsent(span.of(), first -> new ArrayList<>()).add(span));
    users = new Mentions(lengths(false), "-_.@", this::hasUser, List.of());
    players =
        new Mentions(
            lengths(true),
            "",
            name ->
                byHash.containsKey(ForgottenPerson.ofPlayer(name.replace('-', ' ')))
                    || byHash.containsKey(ForgottenPerson.ofPlayer(name)),
            spared.stream().filter(name -> !hasPlayer(name)).toList());
  }

  public static Forgotten of(Collection<ForgottenPerson> people) {
    return new Forgotten(people, List.of());
  }

  /** Reads the stored entries. */
  public static Forgotten parse(Collection<String> entries) {
    return of(entries.stream().map(ForgottenPerson::parse).toList());
  }

  public Forgotten plus(Forgotten other) {
    return of(Stream.concat(people().stream(), other.people().stream()).toList());
  }

  /** The same, but not found within these players' names, as Ana would be in Ana Maria. */
  public Forgotten sparing(Collection<String> names) {
    return new Forgotten(people(), names);
  }

  public List<ForgottenPerson> people() {
    return List.copyOf(byHash.values());
  }

  /** The entry of one person, if there is one. */
  public Forgotten only(ForgottenPerson person) {
    return of(Stream.ofNullable(byHash.get(person.hash())).toList());
  }

  /** A line for each. The same people give the same text. */
  public String text() {
    return people().stream().map(one -> one.toJson() + "\n").collect(Collectors.joining());
  }

  public boolean isEmpty() {
    return byHash.isEmpty();
  }

  public boolean hasUsers() {
    return !users.lengths().isEmpty();
  }

  public boolean hasPlayers() {
    return !players.lengths().isEmpty();
  }

  /** The release stored keys that were not in Unicode's composed form. */
  public boolean hasUser(String key) {
    return hasUsers()
        && byHash.containsKey(
            ForgottenPerson.ofUser(Normalizer.normalize(key, Normalizer.Form.NFC)));
  }

  public boolean hasPlayer(String name) {
    return remembered(
        byName,
        name,
        unknown ->
            byHash.containsKey(
                ForgottenPerson.ofPlayer(Normalizer.normalize(name, Normalizer.Form.NFC))));
  }

  /** Whether one of them wore this tag at some time. */
  public boolean hasWorn(String tag) {
    return !spansOf(tag).isEmpty();
  }

  /**
   * Whether a frame, or a second, is theirs.
   *
   * @param player whom the roster, or else the frame, names
   */
  public boolean hasFrame(String tag, long millis, @Nullable String player) {
    for (Span span : spansOf(tag)) {
      if (span.holds(millis) && (span.sure() || player == null)) {
        return true;
      }
    }
    return player != null && hasPlayer(player);
  }

  /** Whether a row of any table is theirs. No team's is. */
  public boolean hasRow(Row row) {
    if (row.get("user") instanceof String user) {
      return hasUser(user);
    }
    if (!hasPlayers() || !(row.get("tag") instanceof String tag)) {
      return false;
    }
    String column = row.table().timeColumn();
    String player = (String) row.get("player");
    // After a crash, the next wearer's session may begin some seconds before theirs ends.
    return (player != null && column.equals("start"))
        ? hasPlayer(player)
        : hasFrame(tag, row.time(column).toInstant().toEpochMilli(), player);
  }

  /** Whether a row is the shape of a team while one of them was on its field. */
  public boolean hasShape(Row row) {
    if (!hasPlayers() || !row.table().name().equals(Tables.TEAM_SECONDS)) {
      return false;
    }
    long millis = row.time("time").toInstant().toEpochMilli();
    return spans
        .getOrDefault(ForgottenPerson.ofTeam(row.text("field"), row.text("team")), List.of())
        .stream()
        .anyMatch(span -> span.holds(millis));
  }

  /** Finds their keys in text. */
  public Mentions users() {
    return users;
  }

  /** Finds their names in text. */
  public Mentions players() {
    return players;
  }

  /** Another player's row, without their names in those of its period and its session. */
  public Row hideIn(Row row) {
    if (!hasPlayers()) {
      return row;
    }
    List<@Nullable Object> cells = new ArrayList<>(row.values());
    for (String column : FREE_TEXT) {
      if (row.get(column) instanceof String text) {
        cells.set(row.table().indexOf(column), players.hideIn(text));
      }
    }
    return new Row(row.table(), cells);
  }

  /** A tally without their names in its notices. No notice names a user. */
  public RunTally hideIn(RunTally tally) {
    return new RunTally(
        tally.stream(),
        tally.read(),
        tally.used(),
        tally.duplicate(),
        tally.ignored(),
        tally.rejected(),
        tally.progress(),
        tally.notices().stream().map(players::hideIn).toList(),
        tally.incomplete(),
        tally.reasons());
  }

  /** A run's settings without them. */
  public Map<String, Object> hideIn(Map<String, Object> settings) {
    Map<String, Object> others = new TreeMap<>(settings);
    others.replaceAll(
        (option, value) ->
            value instanceof List<?> items
                ? items.stream().filter(item -> !isIn(option, String.valueOf(item))).toList()
                : value);
    others
        .entrySet()
        .removeIf(one -> one.getValue() instanceof String text && isIn(one.getKey(), text));
    return others;
  }

  /** Whether an item of a setting's value names one of them. An export's setting is its player. */
  public boolean isIn(String option, String item) {
    return switch (option) {
      case "ignoreUsers" -> hasUser(item);
      case "ignoreTags", "player" -> hasPlayer(item) && players.areIn(item);
      default -> false;
    };
  }

  private List<Span> spansOf(String tag) {
    return remembered(
        spansByTag, tag, unknown -> spans.getOrDefault(ForgottenPerson.ofTag(tag), List.of()));
  }

  private List<Integer> lengths(boolean ofPlayers) {
    return byHash.values().stream()
        .filter(one -> one.player() == ofPlayers)
        .map(ForgottenPerson::length)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private static <T> T remembered(Map<String, T> known, String id, Function<String, T> find) {
    if (known.size() > MOST_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(id, find);
  }
}
