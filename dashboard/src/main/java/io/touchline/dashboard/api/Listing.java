package io.touchline.dashboard.api;

import io.touchline.stores.read.Page;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A page as the API writes it. Each item takes its JSON form only while it is being written. */
public record Listing(List<?> items, @Nullable String next) implements Paged {
  static <T> Listing of(Page<T> page, Function<T, ?> json) {
    return new Listing(
        new AbstractList<Object>() {
          @Override
          public Object get(int index) {
            return json.apply(page.items().get(index));
          }

          @Override
          public int size() {
            return page.items().size();
          }
        },
        page.next());
  }

  static Listing of(Page<?> page) {
    return new Listing(page.items(), page.next());
  }
}
