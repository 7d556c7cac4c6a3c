package io.touchline.library;

import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.wiring.Inputs;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;

/**
 * A transform of the library. Its input must be in the global window.
 *
 * <ul>
 *   <li>Its outputs have a Beam schema.
 *   <li>A bounded output's timestamps are its values' {@linkplain OwnTime own times}, and none of
 *       them is late for a window that follows.
 *   <li>Its settings are its {@link DisplayData}.
 *   <li>It has Beam counters under its class: the elements of each output, by the name of that
 *       output or as {@code values}; and, if it gives tallies, {@code read}, {@code used}, {@code
 *       duplicate}, {@code ignored} and {@code rejected}.
 * </ul>
 *
 * <p>Within another such transform, and in Touchline's own graph, it adds only its {@link #steps}.
 */
public abstract class LibraryTransform<I, O extends POutput> extends PTransform<PCollection<I>, O> {
  protected abstract O steps(PCollection<I> input);

  /** What shapes the results, by name. They are shown to whoever sees the job. */
  protected abstract Map<String, Object> displayed();

  /**
   * Whether bounded output comes only once the input has ended, so that its timestamps must be
   * moved back. Those of other transforms are only moved forward, which is cheaper.
   */
  protected boolean waitsForAllInput() {
    return true;
  }

  @Override
  public final O expand(PCollection<I> input) {
    return expand(input, this::steps);
  }

  @Override
  public final void populateDisplayData(DisplayData.Builder builder) {
    displayed().forEach((name, value) -> builder.add(item(name, value)));
  }

  /** The same transform with other steps, for input of another type. */
  protected final <J> PTransform<PCollection<J>, O> withSteps(
      SerializableFunction<PCollection<J>, O> steps) {
    return new PTransform<>(getName()) {
      @Override
      public O expand(PCollection<J> input) {
        return LibraryTransform.this.expand(input, steps);
      }

      @Override
      public void populateDisplayData(DisplayData.Builder builder) {
        builder.delegate(LibraryTransform.this);
      }
    };
  }

  private <J> O expand(PCollection<J> input, SerializableFunction<PCollection<J>, O> steps) {
    Inputs.requireGlobalWindow(input, getName());
    if (RecordSchema.isHidden()) {
      return steps.apply(input);
    }
    return RecordSchema.hiddenFrom(
        () -> new Handover(getClass(), waitsForAllInput()).of(steps.apply(input)));
  }

  private static DisplayData.ItemSpec<?> item(String name, Object value) {
    if (value instanceof Integer number) {
      return DisplayData.item(name, number);
    } else if (value instanceof Boolean flag) {
      return DisplayData.item(name, flag);
    } else if (value instanceof java.time.Duration duration) {
      return DisplayData.item(name, org.joda.time.Duration.millis(duration.toMillis()));
    }
    return DisplayData.item(name, value.toString());
  }
}
