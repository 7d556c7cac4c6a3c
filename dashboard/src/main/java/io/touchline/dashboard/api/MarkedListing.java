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
import org.jspecify.annotations.Nullable;

/** A {@link Listing} of figures, with the losses that make them incomplete. */
record MarkedListing(List<?> items, @Nullable String next, List<Loss> incomplete) {
  static MarkedListing of(String route, Page<Row> rows, Results results, RequestParameters params) {
    Listing listing = Listing.of(rows, ApiJson.row(params.optional("columns")));
    // A tag's latest second is whole in itself, and a suggestion is no figure. Both are asked for
    // many times a second.
    List<Loss> losses =
        List.of("latest", SuggestRoute.NAME).contains(route)
            ? List.of()
            : losses(route, rows, results, params);
    return new MarkedListing(listing.items(), listing.next(), losses);
  }

  /** Those of the rows, and those of the time asked for, where rows may be missing altogether. */
  private static List<Loss> losses(
      String route, Page<Row> rows, Results results, RequestParameters params) {
    Losses losses = results.losses(route.equals("history") ? Tables.SEARCH_HISTORY.name() : route);
    if (params.optional("day") != null) {
      return losses.on(params.day());
    }
    Set<Loss> met = new HashSet<>();
    rows.items().forEach(row -> met.addAll(losses.of(row)));
    Instant from = params.optionalTime("from");
    if (from != null || rows.items().isEmpty() || !List.of("history", "counts").contains(route)) {
      met.addAll(losses.between(from, params.optionalTime("to")));
    }
    return losses.all().stream().filter(met::contains).toList();
  }
}
