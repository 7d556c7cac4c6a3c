package io.touchline.frames;

import static io.touchline.frames.FrameColumns.WIDTH;

import java.util.Arrays;

/** The memory of {@link Frames}: rows of cells in one array that grows, whatever they mean. */
public abstract sealed class FrameCells permits Frames {
  long[] cells;
  private int size;

  FrameCells(int capacity) {
    cells = new long[capacity * WIDTH];
  }

  public int size() {
    return size;
  }

  /** Appends rows {@code from} up to, not including, {@code to} of another table. */
  public void add(Frames other, int from, int to) {
    int at = addRows(to - from);
    System.arraycopy(other.cells, from * WIDTH, cells, at, (to - from) * WIDTH);
  }

  public void removeFirst(int rows) {
    size -= rows;
    System.arraycopy(cells, rows * WIDTH, cells, 0, size * WIDTH);
  }

  public void clear() {
    size = 0;
  }

  int capacity() {
    return cells.length / WIDTH;
  }

  /** Makes room for so many more rows, which spares the copies of growing by steps. */
  public void reserve(int rows) {
    if (size + rows > capacity()) {
      cells = Arrays.copyOf(cells, (size + rows) * WIDTH);
    }
  }

  /** Makes room at the end, with cells of any value, and returns the first new cell. */
  int addRows(int rows) {
    int at = size * WIDTH;
    size += rows;
    if (size * WIDTH > cells.length) {
      cells = Arrays.copyOf(cells, (size + size / 2) * WIDTH);
    }
    return at;
  }

  long cell(int row, int column) {
    return cells[row * WIDTH + column];
  }

  /** Puts the rows in the order of these numbers of theirs. */
  void reorder(Integer[] rows) {
    long[] moved = new long[size * WIDTH];
    for (int row = 0; row < size; row++) {
      System.arraycopy(cells, rows[row] * WIDTH, moved, row * WIDTH, WIDTH);
    }
    cells = moved;
  }
}
