package io.touchline.library;

import io.touchline.schemas.RecordSchema;
import io.touchline.wiring.Inputs;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.WindowingStrategy;

/** The last steps of a {@link LibraryTransform}, which ready its outputs for a program. */
record Handover(Class<?> transform, boolean waitsForAllInput) {

  /**
   * Takes one collection or a record of them. Those whose values have no schema stay as they are.
   */
  @SuppressWarnings("unchecked") // Each collection is replaced by one of its own type.
  <O extends POutput> O of(O result) {
    Map<String, Object> parts = new LinkedHashMap<>();
    if (result instanceof PCollection<?>) {
      parts.put("values", result);
      return (O) handOver(parts, result.getPipeline())[0];
    }
    try {
      RecordComponent[] components = result.getClass().getRecordComponents();
      for (RecordComponent component : components) {
        parts.put(component.getName(), component.getAccessor().invoke(result));
      }
      Class<?>[] types =
          Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
      return (O)
          result
              .getClass()
              .getConstructor(types)
              .newInstance(handOver(parts, result.getPipeline()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private Object[] handOver(Map<String, Object> parts, Pipeline pipeline) {
    Map<String, PCollection<?>> outputs = new LinkedHashMap<>();
    parts.forEach(
        (name, part) -> {
          if (part instanceof PCollection<?> values
              && typeOf(values).isAnnotationPresent(DefaultSchema.class)) {
            outputs.put(name, stamped(name, values));
          }
        });
    if (waitsForAllInput && outputs.values().stream().noneMatch(Inputs::isLive)) {
      holdWatermark(outputs, pipeline);
    }
    parts.putAll(outputs);
    return parts.values().toArray();
  }

  private <T> PCollection<T> stamped(String name, PCollection<T> values) {
    boolean live = Inputs.isLive(values);
    return values
        .apply("Give/" + name, ParDo.of(new HandoverFn<T>(transform, name, live, waitsForAllInput)))
        .setCoder(RecordSchema.coder(typeOf(values), live));
  }

  /**
   * A runner that follows watermarks in bounded input too, as DirectRunner does, would drop values
   * that were moved back as late. So each output is joined with an empty collection, whose one
   * input element waits at the start of time for a side input: for the end of all outputs.
   */
  private static void holdWatermark(Map<String, PCollection<?>> outputs, Pipeline pipeline) {
    PCollectionList<Void> ends = PCollectionList.empty(pipeline);
    for (Map.Entry<String, PCollection<?>> output : outputs.entrySet()) {
      ends = ends.and(endOf(output.getKey(), output.getValue()));
    }
    PCollectionView<Iterable<Void>> ended =
        ends.apply("Ends", Flatten.pCollections()).apply("Ended", View.asIterable());
    PCollection<byte[]> start = pipeline.apply("StartOfTime", Impulse.create());
    outputs.replaceAll((name, values) -> held(name, values, start, ended));
  }

  private static <T> PCollection<Void> endOf(String name, PCollection<T> values) {
    return values
        .apply("End/" + name, ParDo.of(new NothingFn<T, Void>()))
        .setCoder(VoidCoder.of())
        .setWindowingStrategyInternal(WindowingStrategy.globalDefault());
  }

  private static <T> PCollection<T> held(
      String name, PCollection<T> values, PCollection<byte[]> start, PCollectionView<?> ended) {
    PCollection<T> none =
        start
            .apply("Hold/" + name, ParDo.of(new NothingFn<byte[], T>()).withSideInputs(ended))
            .setCoder(values.getCoder())
            // Flatten wants the same trigger on both sides.
            .setWindowingStrategyInternal(values.getWindowingStrategy());
    return PCollectionList.of(values).and(none).apply("Held/" + name, Flatten.pCollections());
  }

  @SuppressWarnings("unchecked") // A value's class has no type parameters.
  private static <T> Class<T> typeOf(PCollection<T> values) {
    return (Class<T>) values.getCoder().getEncodedTypeDescriptor().getRawType();
  }

  static final class NothingFn<I, O> extends DoFn<I, O> {
    @ProcessElement
    public void process() {}
  }
}
