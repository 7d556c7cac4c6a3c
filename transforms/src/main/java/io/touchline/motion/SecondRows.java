package io.touchline.motion;

import io.touchline.coding.ByteReader;
import io.touchline.coding.ByteWriter;
import io.touchline.coding.Packable;
import io.touchline.coding.Stored;
import io.touchline.measures.Totals;
import io.touchline.schemas.InRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of {@link Seconds}: objects while they are worked on, bytes while they travel. */
@InRow(form = SecondFields.OfBlock.class, name = "rows")
public sealed interface SecondRows {
  List<Second> list();

  long firstSecond();

  long lastSecond();

  /** As they were measured. */
  @Stored
  final class Listed implements SecondRows, Packable<Packed> {
    private final List<Second> list;

    /** Kept, since a runner may encode the rows for each of their readers. */
    private transient @Nullable Packed packed;

    public Listed(List<Second> list) {
      this.list = list;
    }

    @SuppressWarnings("UnusedMethod") // For the coder.
    private Listed() {
      this(List.of());
    }

    @Override
    public List<Second> list() {
      return list;
    }

    @Override
    public Packed packed() {
      if (packed == null) {
        packed = Packed.of(this);
      }
      return packed;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Listed listed && list.equals(listed.list);
    }

    @Override
    public int hashCode() {
      return list.hashCode();
    }

    @Override
    public String toString() {
      return list.toString();
    }

    @Override
    public long firstSecond() {
      return list.get(0).epochSecond();
    }

    @Override
    public long lastSecond() {
      return list.get(list.size() - 1).epochSecond();
    }
  }

  /**
   * In a fifth of the bytes, which a runner can copy whole to each reader. Each number is its
   * difference from the one a second earlier, and each speed from the one before it, seven bits to
   * the byte.
   *
   * @param width how many quantities there were
   */
  record Packed(long firstSecond, long lastSecond, int width, byte[] bytes) implements SecondRows {

    static Packed of(SecondRows rows) {
      List<Second> seconds = rows.list();
      long[] previous = new Totals().cells();
      ByteWriter out = new ByteWriter(2 * seconds.size() * (previous.length + Second.TICKS));
      int previousSpeed = 0;
      for (Second second : seconds) {
        long[] cells = second.totals().cells();
        for (int i = 0; i < cells.length; i++) {
          out.signed(cells[i] - previous[i]);
        }
        previous = cells;
        for (int speed : second.speedsMmps()) {
          out.signed(speed - previousSpeed);
          previousSpeed = speed;
        }
      }
      return new Packed(rows.firstSecond(), rows.lastSecond(), previous.length, out.take());
    }

    @Override
    public List<Second> list() {
      List<Second> rows = new ArrayList<>();
      long[] cells = new long[width];
      int speed = 0;
      for (ByteReader in = new ByteReader(bytes); in.hasMore(); ) {
        cells = cells.clone();
        int[] speeds = new int[Second.TICKS];
        for (int i = 0; i < width; i++) {
          cells[i] += in.signed();
        }
        for (int i = 0; i < speeds.length; i++) {
          speed += (int) in.signed();
          speeds[i] = speed;
        }
        rows.add(new Second(new Totals(cells), speeds));
      }
      return rows;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Packed packed
          && width == packed.width
          && Arrays.equals(bytes, packed.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return list().toString();
    }
  }
}
