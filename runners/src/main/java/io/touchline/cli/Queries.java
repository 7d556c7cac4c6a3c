package io.touchline.cli;

import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Loss;
import io.touchline.stores.read.Losses;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.read.RecentDays;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The questions that can be put to the results, a command each. */
final class Queries {
  private Queries() {}

  /** A command that lists topics or queries. */
  abstract static class ListCommand extends QueryCommand {
    @Mixin private ListOptions lists;

    @Override
    Results shown(Results stored) {
      return lists.shown(stored);
    }
  }

  @Command(name = "top", description = "Shows each city's most visited topics.")
  static final class TopCommand extends ListCommand {
    @Option(names = "--city", description = "One city; by default all.")
    private @Nullable String city;

    @Option(
        names = "--day",
        description =
            "The window's last day, as 2024-03-31; by default that of the city's last view.")
    private @Nullable String day;

    @Option(names = "--topN", paramLabel = "N", description = "How many; by default as in the run.")
    private @Nullable Integer topN;

    @Override
    Stream<Row> ask(Results results) {
      LocalDate given = day == null ? null : RangeOptions.day("--day", day);
      int most = topN(topN, results);
      RecentDays recent = RecentDays.of(results);
      return (city == null ? Page.all(results::cities) : Stream.of(city))
          .flatMap(
              each ->
                  (given == null ? recent.lastView(each).stream() : Stream.of(given))
                      .flatMap(last -> results.topTopics(each, last, most).stream()));
    }

    @Override
    String table() {
      return Tables.TOP_TOPICS.name();
    }

    @Override
    List<Loss> ofQuestion(Losses losses, Results results, boolean hasRows) {
      return day == null
          ? super.ofQuestion(losses, results, hasRows)
          : losses.on(RangeOptions.day("--day", day));
    }

    @Override
    String nothingFound(Results results) {
      return "No top topics found. A run with --views writes them to --out, --redis and --mongo.";
    }
  }

  @Command(name = "hot", description = "Shows what most users searched for on a day.")
  static final class HotCommand extends ListCommand {
    @Option(names = "--day", description = "As 2024-03-31; by default the last that has any.")
    private @Nullable String day;

    @Option(names = "--topN", paramLabel = "N", description = "How many; by default as in the run.")
    private @Nullable Integer topN;

    @Option(names = "--minUsers", paramLabel = "N", description = StoreOptions.MIN_USERS_HELP)
    private @Nullable Integer minUsers;

    @Override
    @Nullable Integer minUsers() {
      return minUsers;
    }

    @Override
    Stream<Row> ask(Results results) {
      int most = topN(topN, results);
      List<LocalDate> days =
          day == null
              ? RecentDays.of(results).ofSearches().limit(1).toList()
              : List.of(RangeOptions.day("--day", day));
      return days.stream().flatMap(each -> results.hotSearches(each, most).stream());
    }

    @Override
    String table() {
      return Tables.HOT_SEARCHES.name();
    }

    @Override
    List<Loss> ofQuestion(Losses losses, Results results, boolean hasRows) {
      return day == null
          ? super.ofQuestion(losses, results, hasRows)
          : losses.on(RangeOptions.day("--day", day));
    }

    @Override
    String nothingFound(Results results) {
      return "No hot searches found. A run with --searches writes to --out and --redis the queries that reach --minUsers="
          + results.minUsers()
          + " in one day.";
    }
  }

  @Command(name = "history", description = "Shows a user's recent searches, the newest first.")
  static final class HistoryCommand extends ListCommand {
    @Option(names = "--user", required = true, description = "The user's key.")
    private String user = "";

    @Override
    Stream<Row> ask(Results results) {
      return results.history(user.strip()).stream();
    }

    @Override
    String table() {
      return Tables.SEARCH_HISTORY.name();
    }

    @Override
    String nothingFound(Results results) {
      if (Privacy.isShared(user.strip())) {
        return user + " has no history: apps send that key for anyone who is not signed in.";
      }
      return "No history found for "
          + user
          + ". A run with --searches writes it to --out and --redis.";
    }
  }

  @Command(
      name = "counts",
      description = "Shows the calls so far in each day; by default a counter's last seven days.")
  static final class CountsCommand extends QueryCommand {
    private static final Duration WEEK = Duration.ofDays(7);

    @Option(names = "--counter", description = "One counter; by default all.")
    private @Nullable String counter;

    @Mixin private RangeOptions range;

    @Override
    Stream<Row> ask(Results results) {
      Instant from = range.from(results);
      Instant to = range.to(results);
      return (counter == null ? Page.all(results::counters) : Stream.of(counter))
          .flatMap(each -> rows(results, each, from, to));
    }

    @Override
    String table() {
      return Tables.COUNTS.name();
    }

    @Override
    List<Loss> ofQuestion(Losses losses, Results results, boolean hasRows) {
      return hasRows && range.from(results) == null
          ? List.of()
          : losses.between(range.from(results), range.to(results));
    }

    @Override
    String nothingFound(Results results) {
      return "No counts found. A run with --calls writes them to --out and --mongo.";
    }

    private static Stream<Row> rows(
        Results results, String counter, @Nullable Instant from, @Nullable Instant to) {
      Instant last = to == null ? results.lastCount(counter).orElse(null) : to;
      if (last == null || (to == null && from != null && from.isAfter(last))) {
        return Stream.empty();
      }
      Instant first = from == null ? last.minus(WEEK) : from;
      return Page.all(paging -> results.counts(counter, first, last, paging));
    }
  }

  @Command(name = "sessions", description = "Shows each tag's sessions, with their measures.")
  static final class SessionsCommand extends QueryCommand {
    private static final List<String> HEADLINE =
        List.of("field tag player start end steps distance_m hsr_m top_speed_mps".split(" "));

    @Option(names = "--field", description = "One field; by default all.")
    private @Nullable String field;

    @Option(names = "--tag", description = "One tag; by default all.")
    private @Nullable String tag;

    @Option(names = "--player", description = "One player, as the roster writes the name.")
    private @Nullable String player;

    @Mixin private RangeOptions range;

    @Option(
        names = "--columns",
        split = ",",
        paramLabel = "NAME",
        description = "Columns of sessions.csv; by default the main ones, or all with --json.")
    private @Nullable List<String> columns;

    @Override
    Stream<Row> ask(Results results) {
      Filter filter = new Filter(field, tag, range.from(results), range.to(results), player);
      return results.allRows(Tables.SESSIONS, filter);
    }

    @Override
    List<String> columns(List<Row> rows, boolean asJson) {
      if (columns == null) {
        boolean named = rows.stream().anyMatch(row -> row.get("player") != null);
        return asJson
            ? List.of()
            : HEADLINE.stream().filter(name -> named || !name.equals("player")).toList();
      }
      List<String> known = rows.get(0).table().names();
      for (String name : columns) {
        if (!known.contains(name)) {
          throw new IllegalArgumentException(
              "sessions have no column " + name + "; they have " + String.join(", ", known));
        }
      }
      return columns;
    }

    @Override
    String table() {
      return Tables.SESSIONS;
    }

    @Override
    List<Loss> ofQuestion(Losses losses, Results results, boolean hasRows) {
      return losses.between(range.from(results), range.to(results));
    }

    @Override
    String nothingFound(Results results) {
      if (player != null) {
        return "No sessions found for " + player + ". Write the name as the roster does.";
      }
      return "No sessions found. A run with --frames writes them to --mongo, and a replay to --out.";
    }
  }
}
