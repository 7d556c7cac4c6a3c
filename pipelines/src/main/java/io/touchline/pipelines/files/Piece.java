package io.touchline.pipelines.files;

import java.io.Serializable;

/** The records of a file that start at byte {@code from} or later, and before byte {@code to}. */
record Piece(InputFile file, long from, long to) implements Serializable {
  static Piece whole(InputFile file) {
    return new Piece(file, 0, file.stored().sizeBytes());
  }

  long sizeBytes() {
    return to - from;
  }
}
