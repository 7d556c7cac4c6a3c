package io.touchline.dashboard.api;

import io.touchline.stores.read.Page;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Completes what a user has typed: with their own queries, and then with everyone's. */
final class SuggestRoute {
  static final String NAME = "suggest";

  /** As many as fit under a search box. */
  static final int DEFAULT_PAGE = 10;

  static final Table SHAPE = Table.of(NAME, 0, Column.text("query"), Column.text("source"));

  private SuggestRoute() {}

  static Page<Row> answer(Results results, RequestParameters params) {
    QueryPrefix prefix = new QueryPrefix(params.asTyped("prefix"));
    String user = params.optional("user");
    Set<String> own = new LinkedHashSet<>();
    if (user != null) {
      results.history(user).stream()
          .map(row -> row.text("query"))
          .filter(prefix::begins)
          .forEach(own::add);
    }
    Stream<String> others = results.suggestions(prefix).filter(query -> !own.contains(query));
    return Page.of(
        Stream.concat(
            own.stream().map(query -> Row.of(SHAPE, query, "history")),
            others.map(query -> Row.of(SHAPE, query, "popular"))),
        params.paging(DEFAULT_PAGE));
  }
}
