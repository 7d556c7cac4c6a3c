package io.touchline.teams;

import io.touchline.coding.RecordCoder;
import io.touchline.measures.Revision;
import java.util.List;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * Some seconds of one team on one field.
 *
 * @param rows in order of time, and never empty
 */
@DefaultCoder(RecordCoder.class)
public record TeamSeconds(String field, String team, List<Shape> rows) {

  /**
   * Where the team stood in one second. With no player tracked, the metres are NaN.
   *
   * @param lengthMetres from the first player to the last along x
   * @param widthMetres the same along y
   * @param spreadMetres the players' mean distance from the centre
   */
  public record Shape(
      long startMillis,
      int players,
      double xMetres,
      double yMetres,
      double lengthMetres,
      double widthMetres,
      double spreadMetres,
      Revision revision) {}
}
