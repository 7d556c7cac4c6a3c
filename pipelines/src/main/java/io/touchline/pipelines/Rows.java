package io.touchline.pipelines;

import io.touchline.stores.rows.Layout;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.values.PCollection;

/** Values on their way to the stores, with the layout that makes rows of them. */
@Internal
public record Rows<T>(PCollection<T> values, Layout<T> layout) {
  public String table() {
    return layout.table().name();
  }
}
