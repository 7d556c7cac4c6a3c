package io.touchline.sessions;

import io.touchline.coding.ByteSink;
import io.touchline.coding.RecordCoder;
import io.touchline.measures.Totals;
import io.touchline.motion.Second;
import io.touchline.motion.Seconds;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * Seconds as they are shuffled, in a sixth of the bytes: each number as its difference from the one
 * a second earlier, and each speed from the one before it.
 *
 * @param heading the block without its rows
 */
@DefaultCoder(RecordCoder.class)
record PackedSeconds(Seconds heading, int width, byte[] bytes) {

  static PackedSeconds of(Seconds block) {
    ByteSink out = new ByteSink();
    long[] previous = new Totals().cells();
    int previousSpeed = 0;
    for (Second second : block.rows()) {
      long[] cells = second.totals().cells();
      for (int i = 0; i < cells.length; i++) {
        out.writeNumber(cells[i] - previous[i]);
      }
      previous = cells;
      for (int speed : second.speedsMmps()) {
        out.writeNumber(speed - previousSpeed);
        previousSpeed = speed;
      }
    }
    ByteBuffer written = out.room(0);
    return new PackedSeconds(
        block.withRows(List.of()),
        previous.length,
        Arrays.copyOf(written.array(), written.position()));
  }

  Seconds unpack() {
    List<Second> rows = new ArrayList<>();
    long[] cells = new long[width];
    int speed = 0;
    for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      cells = cells.clone();
      for (int i = 0; i < width; i++) {
        cells[i] += ByteSink.readNumber(in);
      }
      int[] speeds = new int[Second.TICKS];
      for (int tick = 0; tick < speeds.length; tick++) {
        speed += (int) ByteSink.readNumber(in);
        speeds[tick] = speed;
      }
      rows.add(new Second(new Totals(cells), speeds));
    }
    return heading.withRows(rows);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PackedSeconds packed
        && heading.equals(packed.heading)
        && Arrays.equals(bytes, packed.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
