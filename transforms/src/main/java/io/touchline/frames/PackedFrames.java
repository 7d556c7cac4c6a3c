package io.touchline.frames;

import static io.touchline.coding.ByteReader.unzigzag;
import static io.touchline.coding.ByteWriter.zigzag;
import static io.touchline.frames.FrameColumns.WIDTH;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Frames as they are shuffled and stored, in about a quarter of the bytes of their text.
 *
 * <p>Column follows column: a byte for the length of the first value and that value, then a byte
 * for the length of the differences and one difference for each further row. A column that never
 * changes has length 0. Unlike varints, one length to a column keeps the loops free of branches.
 * Eight spare bytes end the array, so that every value can be moved as one long.
 *
 * @param size how many frames there are
 * @param columns how many columns were packed; the rest were 0 or did not exist yet, and unpack as
 *     0
 */
public record PackedFrames(int size, byte[] bytes, int columns) implements SliceFrames {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int SPARE = 8;

  /** Format 1 stored no number of columns, so its bytes are decoded with 0 there. */
  private static final int FORMAT_1_COLUMNS = 17;

  public static final PackedFrames NONE = new PackedFrames(0, new byte[0], FORMAT_1_COLUMNS);

  public PackedFrames {
    columns = columns == 0 ? FORMAT_1_COLUMNS : columns;
  }

  public static PackedFrames of(Frames frames) {
    return of(frames, 0, frames.size());
  }

  /** Packs rows {@code from} up to, not including, {@code to}. */
  public static PackedFrames of(Frames frames, int from, int to) {
    if (from == to) {
      return NONE;
    }
    long[] cells = frames.cells;
    int first = from * WIDTH;
    int end = to * WIDTH;
    int[] lengths = new int[WIDTH];
    for (int column = 0; column < WIDTH; column++) {
      lengths[column] = differenceLength(cells, first + column, end);
    }
    int columns = WIDTH;
    while (columns > FORMAT_1_COLUMNS && (lengths[columns - 1] | cells[first + columns - 1]) == 0) {
      columns--;
    }
    int total = SPARE;
    for (int column = 0; column < columns; column++) {
      total += 2 + bytesFor(zigzag(cells[first + column])) + lengths[column] * (to - from - 1);
    }
    byte[] bytes = new byte[total];
    int at = 0;
    for (int column = 0; column < columns; column++) {
      long start = zigzag(cells[first + column]);
      bytes[at++] = (byte) bytesFor(start);
      LONG.set(bytes, at, start);
      at += bytesFor(start);
      bytes[at++] = (byte) lengths[column];
      if (lengths[column] > 0) {
        at = writeDifferences(cells, first + column, end, lengths[column], bytes, at);
      }
    }
    return new PackedFrames(to - from, bytes, columns);
  }

  // Each loop over the rows has a small method of its own, which the JIT compiles soon and once.

  private static int differenceLength(long[] cells, int first, int end) {
    long bits = 0;
    long previous = cells[first];
    for (int cell = first; cell < end; cell += WIDTH) {
      bits |= zigzag(cells[cell] - previous);
      previous = cells[cell];
    }
    return bytesFor(bits);
  }

  private static int writeDifferences(
      long[] cells, int first, int end, int length, byte[] bytes, int from) {
    int at = from;
    long previous = cells[first];
    for (int cell = first + WIDTH; cell < end; cell += WIDTH, at += length) {
      long value = cells[cell];
      LONG.set(bytes, at, zigzag(value - previous));
      previous = value;
    }
    return at;
  }

  /** A new table, which is the caller's to change. */
  @Override
  public Frames unpack() {
    Frames frames = new Frames(size);
    appendTo(frames);
    return frames;
  }

  public void appendTo(Frames frames) {
    if (columns > WIDTH) {
      throw new IllegalStateException(
          "The stored frames were written by a newer Touchline; upgrade to it");
    } else if (size == 0) {
      return;
    }
    int first = frames.addRows(size);
    int end = first + size * WIDTH;
    long[] cells = frames.cells;
    int at = 0;
    for (int column = 0; column < columns; column++) {
      int length = bytes[at++];
      long value = unzigzag((long) LONG.get(bytes, at) & mask(length));
      at += length;
      length = bytes[at++];
      if (length == 0) {
        fill(cells, first + column, end, value);
      } else {
        cells[first + column] = value;
        readDifferences(cells, first + column, end, length, bytes, at);
        at += length * (size - 1);
      }
    }
    for (int column = columns; column < WIDTH; column++) {
      fill(cells, first + column, end, 0); // A table that is used again still holds its old rows.
    }
  }

  private static void fill(long[] cells, int first, int end, long value) {
    for (int cell = first; cell < end; cell += WIDTH) {
      cells[cell] = value;
    }
  }

  private static void readDifferences(
      long[] cells, int first, int end, int length, byte[] bytes, int from) {
    long mask = mask(length);
    long value = cells[first];
    for (int cell = first + WIDTH, at = from; cell < end; cell += WIDTH, at += length) {
      value += unzigzag((long) LONG.get(bytes, at) & mask);
      cells[cell] = value;
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PackedFrames packed
        && size == packed.size
        && columns == packed.columns
        && Arrays.equals(bytes, packed.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return size + " frames";
  }

  private static int bytesFor(long bits) {
    return (71 - Long.numberOfLeadingZeros(bits)) >> 3;
  }

  private static long mask(int length) {
    return length == 8 ? -1 : (1L << (8 * length)) - 1;
  }
}
