package io.touchline.frames;

import io.touchline.coding.Packable;

/** The frames of a slice: a table as they are handed on, and packed once they have been encoded. */
public sealed interface SliceFrames permits PackedFrames, SliceFrames.Unpacked {
  /** A table that nobody may change. */
  Frames unpack();

  /** Copies rows {@code from} up to, not including, {@code to}. */
  static SliceFrames of(Frames frames, int from, int to) {
    Frames copy = new Frames(to - from);
    copy.add(frames, from, to);
    return new Unpacked(copy);
  }

  /** As they were cut. */
  final class Unpacked implements SliceFrames, Packable<PackedFrames> {
    private final Frames table;

    private Unpacked(Frames table) {
      this.table = table;
    }

    @Override
    public Frames unpack() {
      return table;
    }

    @Override
    public PackedFrames packed() {
      return PackedFrames.of(table);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Unpacked unpacked && packed().equals(unpacked.packed());
    }

    @Override
    public int hashCode() {
      return table.size();
    }

    @Override
    public String toString() {
      return table.size() + " frames";
    }
  }
}
