package io.touchline.ranking;

import io.touchline.events.EventBatch;
import io.touchline.events.View;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/** Counts each view once more, in a city that stands for all. */
final class AllCities {
  private AllCities() {}

  static PCollection<EventBatch> addTo(PCollection<EventBatch> batches) {
    return batches.apply(
        "AllCities", MapElements.into(TypeDescriptor.of(EventBatch.class)).via(AllCities::twice));
  }

  private static EventBatch twice(EventBatch batch) {
    List<View> views = new ArrayList<>();
    for (View view : batch.views()) {
      String own = view.cityCode();
      boolean clashes =
          own.startsWith(DedupUv.ALL_CITIES) && own.replace(DedupUv.ALL_CITIES, "").isEmpty();
      views.add(clashes ? in(own + DedupUv.ALL_CITIES, view) : view);
      views.add(in(DedupUv.ALL_CITIES, view));
    }
    return EventBatch.of(views);
  }

  private static View in(String city, View view) {
    return new View(view.timeMillis(), view.userKey(), city, view.topicId());
  }
}
