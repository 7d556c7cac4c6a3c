package io.touchline.motion;

import io.touchline.measures.Measure;
import java.util.List;

/**
 * A measure that a single second has: a column of the seconds table, and a field of a second's row.
 *
 * @param decimals the places to which the table rounds it
 */
public record SecondMeasure(String column, int decimals, Measure measure) {
  /**
   * Distances have one more decimal than a session's, so that the seconds add up to the session.
   */
  public static final List<SecondMeasure> ALL =
      List.of(
          of(Measure.SPEED_MPS),
          new SecondMeasure(Measure.DISTANCE_M.column(), 3, Measure.DISTANCE_M),
          of(Measure.STEPS),
          new SecondMeasure("heart_rate", 0, Measure.HEART_RATE_MEAN),
          of(Measure.BATTERY),
          new SecondMeasure(Measure.HSR_M.column(), 3, Measure.HSR_M),
          of(Measure.TOP_SPEED_MPS),
          of(Measure.METABOLIC_POWER_WKG),
          of(Measure.LOAD_AU),
          of(Measure.TILT_X_DEG),
          of(Measure.TILT_Y_DEG),
          of(Measure.TILT_Z_DEG));

  private static SecondMeasure of(Measure measure) {
    return new SecondMeasure(measure.column(), measure.decimals(), measure);
  }
}
