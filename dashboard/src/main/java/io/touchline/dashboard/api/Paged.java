package io.touchline.dashboard.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every route that gives a list answers with. */
interface Paged {
  List<?> items();

  /** The cursor of the next page; null on the last. */
  @Nullable String next();
}
