package io.touchline.motion;

import io.touchline.club.Club;
import io.touchline.club.ClubSource;
import io.touchline.library.LibraryTransform;
import io.touchline.measures.Thresholds;
import io.touchline.steps.Slice;
import java.util.Map;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Measures each second of each slice: position, speed, distance, steps, load and heart rate.
 *
 * <pre>{@code
 * PCollection<Seconds> seconds = slices.apply(Kinematics.create().withClub(club));
 * }</pre>
 *
 * <p>It keeps no state, and gives the same bits for a second wherever the slices were cut. Noise,
 * jumps and lost fixes add no distance.
 */
public final class Kinematics extends LibraryTransform<Slice, PCollection<Seconds>> {

  private final Thresholds thresholds;
  private final ClubSource club;

  private Kinematics(Thresholds thresholds, ClubSource club) {
    this.thresholds = thresholds;
    this.club = club;
  }

  /** With the default thresholds and no roster. */
  public static Kinematics create() {
    return new Kinematics(Thresholds.DEFAULT, Club.NONE);
  }

  public Kinematics withThresholds(Thresholds thresholds) {
    return new Kinematics(thresholds, club);
  }

  public Kinematics withClub(ClubSource club) {
    return new Kinematics(thresholds, club);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.copyOf(thresholds.settings());
  }

  @Override
  protected boolean waitsForAllInput() {
    return false;
  }

  @Override
  protected PCollection<Seconds> steps(PCollection<Slice> slices) {
    SliceMeter meter = new SliceMeter(thresholds, club);
    return slices.apply(
        "Measure", MapElements.into(TypeDescriptor.of(Seconds.class)).via(meter::measure));
  }
}
