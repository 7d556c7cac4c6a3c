package io.touchline.motion;

import io.touchline.club.Roster;
import io.touchline.intake.Inputs;
import io.touchline.measures.Thresholds;
import io.touchline.steps.Slice;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * Measures each second of each slice: position, speed, distance, steps, load and heart rate.
 *
 * <pre>{@code
 * PCollection<Seconds> seconds = slices.apply(Kinematics.create().withRoster(roster));
 * }</pre>
 *
 * <p>It keeps no state, and gives the same bits for a second wherever the slices were cut. Noise,
 * jumps and lost fixes add no distance.
 */
public final class Kinematics extends PTransform<PCollection<Slice>, PCollection<Seconds>> {
  private static final long serialVersionUID = 1;

  private final Thresholds thresholds;
  private final Roster roster;

  private Kinematics(Thresholds thresholds, Roster roster) {
    this.thresholds = thresholds;
    this.roster = roster;
  }

  /** With the default thresholds and no roster. */
  public static Kinematics create() {
    return new Kinematics(Thresholds.DEFAULT, Roster.EMPTY);
  }

  public Kinematics withThresholds(Thresholds thresholds) {
    return new Kinematics(thresholds, roster);
  }

  public Kinematics withRoster(Roster roster) {
    return new Kinematics(thresholds, roster);
  }

  @Override
  public PCollection<Seconds> expand(PCollection<Slice> slices) {
    Inputs.requireGlobalWindow(slices, "Kinematics");
    return slices.apply("Measure", ParDo.of(new MeasureFn(new SliceMeter(thresholds, roster))));
  }

  private static final class MeasureFn extends DoFn<Slice, Seconds> {
    private static final long serialVersionUID = 1;

    private final SliceMeter meter;

    MeasureFn(SliceMeter meter) {
      this.meter = meter;
    }

    @ProcessElement
    public void measure(@Element Slice slice, OutputReceiver<Seconds> out) {
      out.output(meter.measure(slice).packed());
    }
  }
}
