package io.touchline.stores.read;

/**
 * The beginning of a query. A space at its end counts: it says that the word is whole.
 *
 * @param key as typed, which becomes the beginning of a {@link QueryKey}
 */
public record QueryPrefix(String key) {
  public QueryPrefix {
    key = QueryKey.untrimmed(key).stripLeading();
  }

  public boolean begins(String query) {
    return QueryKey.of(query).startsWith(key);
  }
}
