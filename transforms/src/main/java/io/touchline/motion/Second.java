package io.touchline.motion;

import io.touchline.coding.RecordCoder;
import io.touchline.measures.Measure;
import io.touchline.measures.Quantity;
import io.touchline.measures.Revision;
import io.touchline.measures.Totals;
import io.touchline.schemas.InRow;
import io.touchline.schemas.RecordSchema;
import java.util.Arrays;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * One second of one tag, in which it sent at least one frame.
 *
 * @param speedsMmps the speed in each tenth of the second, or {@link #UNTRACKED}
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
@InRow(form = SecondFields.class)
public record Second(Totals totals, int[] speedsMmps) {
  /** Speeds are measured in ticks: tenths of a second. */
  public static final int TICKS = 10;

  public static final int TICK_MILLIS = 1000 / TICKS;
  public static final int UNTRACKED = -1;

  /**
   * This second's own share of a measure; NaN if it was not measured. Efforts, accelerations, the
   * hardest minutes and gaps are known only for sessions and periods.
   */
  public double value(Measure measure) {
    return totals.value(measure);
  }

  public long startMillis() {
    return epochSecond() * 1000;
  }

  public long epochSecond() {
    return Math.floorDiv(lastFrameMillis(), 1000);
  }

  public long lastFrameMillis() {
    return totals.get(Quantity.LAST_FRAME_MILLIS);
  }

  public long frames() {
    return totals.get(Quantity.FRAMES);
  }

  /** Whether one of its frames starts or continues a session. */
  public boolean isActive() {
    return totals.get(Quantity.LAST_ACTIVE_MILLIS) != 0;
  }

  /** For how much of the second the position is known; the distance is covered in this time. */
  public long trackedMillis() {
    return totals.get(Quantity.TRACKED_MILLIS);
  }

  /** The mean position; NaN if there is none. */
  public double xMetres() {
    return trackedMillis() > 0 ? totals.get(Quantity.X_MILLIMETRES) / 1e3 : Double.NaN;
  }

  public double yMetres() {
    return trackedMillis() > 0 ? totals.get(Quantity.Y_MILLIMETRES) / 1e3 : Double.NaN;
  }

  public Revision revision() {
    return new Revision(
        totals.get(Quantity.LATEST_SEEN_MILLIS),
        totals.get(Quantity.FRAMES_SEEN) + totals.get(Quantity.REWORKS));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Second second
        && totals.equals(second.totals)
        && Arrays.equals(speedsMmps, second.speedsMmps);
  }

  @Override
  public int hashCode() {
    return totals.hashCode();
  }

  @Override
  public String toString() {
    return SecondFields.print(this);
  }
}
