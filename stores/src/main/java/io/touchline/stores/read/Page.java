package io.touchline.stores.read;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Part of an answer.
 *
 * @param next the cursor of the next page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
  public Page {
    items = List.copyOf(items);
  }

  public static <T> Page<T> empty() {
    return new Page<>(List.of(), null);
  }

  /** Cuts a page from the whole answer, by counting items. */
  public static <T> Page<T> of(Stream<T> all, Paging paging) {
    List<T> items = all.skip(paging.offset()).limit(paging.limit() + 1L).toList();
    return items.size() > paging.limit()
        ? new Page<>(
            items.subList(0, paging.limit()), Long.toString(paging.offset() + paging.limit()))
        : new Page<>(items, null);
  }

  /** The whole answer, fetched a page at a time as the stream is read. */
  public static <T> Stream<T> all(Function<Paging, Page<T>> question) {
    return Stream.iterate(
            question.apply(Paging.first(Paging.MOST)),
            Objects::nonNull,
            page -> page.next == null ? null : question.apply(new Paging(page.next, Paging.MOST)))
        .flatMap(page -> page.items.stream());
  }
}
