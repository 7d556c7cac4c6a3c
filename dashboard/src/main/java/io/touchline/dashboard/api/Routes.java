package io.touchline.dashboard.api;

import io.touchline.dashboard.squad.Outing;
import io.touchline.dashboard.squad.Outings;
import io.touchline.dashboard.squad.SquadTotals;
import io.touchline.stores.load.Flags;
import io.touchline.stores.load.SessionLoads;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.RecentDays;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BiFunction;

/** Every route of the read API. openapi.json describes them, and a test holds the two together. */
public final class Routes {
  private static final Duration LONGEST_SECONDS = Duration.ofHours(24);
  private static final Duration LONGEST_COUNTS = Duration.ofDays(92);
  private static final Duration USUAL_COUNTS = Duration.ofDays(7);

  /** The largest --topN of a run. */
  private static final int MOST_RANKS = 100_000;

  public static final List<Route> ALL =
      List.of(
          new Route(
              "health",
              List.of(),
              (results, params) -> ApiJson.health(results.health(), results.absent())),
          list("fields", "", (results, params) -> Listing.of(results.fields(params.paging()))),
          rows(
              "latest",
              "field",
              (results, params) -> page(results.latest(params.required("field")), params)),
          list("outings", "field player from to", Routes::outings),
          rows("totals", "field tag player from to days", Routes::totals),
          rows("load", "player measure until days", LoadRoutes::days),
          rows(SessionLoads.NAME, "player until days", LoadRoutes::sessions),
          flagged(Tables.SESSIONS),
          flagged(Tables.PERIODS),
          table(Tables.EFFORTS),
          table(Tables.HEAT_MAPS),
          table(Tables.PERIOD_HEAT_MAPS),
          perSecond(Tables.SECONDS, "tag", " player"),
          perSecond(Tables.TEAM_SECONDS, "team", ""),
          list("cities", "", (results, params) -> Listing.of(results.cities(params.paging()))),
          list("topic_days", "city", Routes::topicDays),
          rows("top_topics", "city day", Routes::topTopics),
          list("search_days", "", (results, params) -> days(results.searchDays(params.paging()))),
          rows("hot_searches", "day", Routes::hotSearches),
          rows(
              "history",
              "user",
              (results, params) -> page(results.history(params.required("user")), params)),
          rows(SuggestRoute.NAME, "prefix user", SuggestRoute::answer),
          list("counters", "", (results, params) -> Listing.of(results.counters(params.paging()))),
          rows("counts", "counter from to", Routes::counts),
          list(
              "rejected_counts",
              "",
              (results, params) -> Listing.of(page(results.rejectedCounts(), params))),
          list(
              "rejected_reasons",
              "",
              (results, params) -> Listing.of(page(results.rejectedReasons(), params))),
          list("rejected", "stream kind reason", Routes::rejected));

  /** All that the app's token opens. None of them tells anything about a player. */
  static final List<String> OF_APP =
      List.of(
          "cities topic_days top_topics search_days hot_searches history suggest counters counts"
              .split(" "));

  private Routes() {}

  private static MarkedListing outings(Results results, RequestParameters params) {
    List<Row> rows =
        Outings.newestFirst(results, params.filter()).stream().map(Outing::toRow).toList();
    return MarkedListing.of("outings", page(rows, params), results, params);
  }

  private static Page<Row> totals(Results results, RequestParameters params) {
    Filter filter = params.filter();
    Integer days = params.days();
    if (days != null) {
      if (filter.from() != null || filter.to() != null) {
        throw new IllegalArgumentException("give days, or from and to, but not both");
      }
      filter = Outings.lastDays(results, filter, days);
    }
    return page(SquadTotals.byPlayer(results, filter), params);
  }

  private static Route table(String name) {
    return rows(
        name,
        "field tag player from to",
        (results, params) -> results.rows(name, params.filter(), params.paging()));
  }

  private static Route flagged(String name) {
    return rows(
        name,
        "field tag player from to",
        (results, params) -> {
          Page<Row> page = results.rows(name, params.filter(), params.paging());
          return new Page<>(
              page.items().stream().map(Flags.of(results)::mark).toList(), page.next());
        });
  }

  private static Route perSecond(String name, String whose, String more) {
    return rows(
        name,
        "field " + whose + more + " from to",
        (results, params) -> {
          String field = params.required("field");
          Instant from = params.time("from");
          Instant to = params.time("to");
          params.checkRange(from, to, LONGEST_SECONDS, "24 hours");
          return results.rows(
              name,
              new Filter(field, params.optional(whose), from, to, params.optional("player")),
              params.paging());
        });
  }

  private static Listing topicDays(Results results, RequestParameters params) {
    return days(results.topicDays(params.required("city"), params.paging()));
  }

  private static Page<Row> topTopics(Results results, RequestParameters params) {
    String city = params.required("city");
    return params
        .day()
        .or(() -> RecentDays.of(results).lastView(city))
        .map(day -> page(results.topTopics(city, day, ranks(params)), params))
        .orElse(Page.empty());
  }

  private static Page<Row> hotSearches(Results results, RequestParameters params) {
    return params
        .day()
        .or(() -> RecentDays.of(results).ofSearches().findFirst())
        .map(day -> page(results.hotSearches(day, ranks(params)), params))
        .orElse(Page.empty());
  }

  private static Page<Row> counts(Results results, RequestParameters params) {
    String counter = params.required("counter");
    Instant from = params.optionalTime("from");
    Instant to = params.optionalTime("to");
    if (to == null) {
      to =
          from != null ? from.plus(USUAL_COUNTS) : results.lastCount(counter).orElse(Instant.EPOCH);
    }
    if (from == null) {
      from = to.minus(USUAL_COUNTS);
    }
    params.checkRange(from, to, LONGEST_COUNTS, "92 days");
    return results.counts(counter, from, to, params.paging());
  }

  private static Listing rejected(Results results, RequestParameters params) {
    String kind = params.optional("kind");
    String reason = params.optional("reason");
    if (kind != null && reason != null) {
      throw new IllegalArgumentException("give kind or reason, not both");
    }
    String why = reason == null || reason.equals(RejectedReason.UNKNOWN) ? kind : reason;
    return Listing.of(
        results.rejected(params.optional("stream"), why, params.paging()), ApiJson::rejected);
  }

  /** Enough ranks for the page, and one more to tell whether another follows. */
  private static int ranks(RequestParameters params) {
    return (int) Math.min(params.paging().offset() + params.paging().limit() + 1, MOST_RANKS);
  }

  /** A route that answers in pages. Its own parameters are named between spaces. */
  private static Route list(
      String name, String parameters, BiFunction<Results, RequestParameters, ?> answer) {
    return new Route(
        name, List.of((parameters + " limit cursor format").strip().split(" ")), answer::apply);
  }

  /** A route that answers in pages of rows, of which {@code columns} picks cells. */
  private static Route rows(
      String name, String parameters, BiFunction<Results, RequestParameters, Page<Row>> answer) {
    return list(
        name,
        parameters + " columns",
        (results, params) ->
            MarkedListing.of(name, answer.apply(results, params), results, params));
  }

  private static <T> Page<T> page(List<T> all, RequestParameters params) {
    return Page.of(all.stream(), params.paging());
  }

  private static Listing days(Page<LocalDate> days) {
    return Listing.of(days, LocalDate::toString);
  }
}
