package io.touchline.dashboard.api;

import io.touchline.stores.read.Loss;
import io.touchline.stores.read.Losses;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Listing} of figures, with the losses that make them incomplete. */
record MarkedListing(List<?> items, @Nullable String next, List<Loss> incomplete) implements Paged {
  static MarkedListing of(String route, Page<Row> rows, Results results, RequestParameters params) {
    // A tag's latest second is whole in itself, and a suggestion is no figure. Both are asked for
    // many times a second.
    if (List.of("latest", SuggestRoute.NAME).contains(route)) {
      Listing listing = Listing.of(rows, ApiJson.row(params.optional("columns")));
      return new MarkedListing(listing.items(), listing.next(), List.of());
    }
    Listing listing = Listing.of(rows, cells(route, results, params));
    return new MarkedListing(listing.items(), listing.next(), losses(route, rows, results, params));
  }

  /**
   * CSV has no place for the losses, so where there are any, a column says which rows they touch.
   */
  private static Function<Row, ?> cells(String route, Results results, RequestParameters params) {
    var cells = ApiJson.row(params.optional("columns"));
    Losses losses = params.wantCsv() ? lossesOf(route, results) : null;
    if (losses == null || losses.all().isEmpty()) {
      return cells;
    }
    return row -> {
      var marked = cells.apply(row);
      marked.put("incomplete", !losses.of(row).isEmpty());
      return marked;
    };
  }

  private static Losses lossesOf(String route, Results results) {
    return results.losses(table(route));
  }

  private static String table(String route) {
    return route.equals("history") ? Tables.SEARCH_HISTORY.name() : route;
  }

  /** Those of the rows, and those of the time asked for, where rows may be missing altogether. */
  private static List<Loss> losses(
      String route, Page<Row> rows, Results results, RequestParameters params) {
    Losses losses = lossesOf(route, results);
    if (params.optional("day") != null) {
      return losses.on(params.day("day"));
    }
    Set<Loss> met = new HashSet<>();
    rows.items().forEach(row -> met.addAll(losses.of(row)));
    Instant from = params.optionalTime("from");
    if (from != null || rows.items().isEmpty() || Losses.streamOf(table(route)).equals("frames")) {
      met.addAll(losses.between(from, params.optionalTime("to")));
    }
    return losses.all().stream().filter(met::contains).toList();
  }
}
