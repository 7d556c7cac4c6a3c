package io.touchline.bench.peers;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A file as numbered runs of whole lines, which can be read in any order. */
public record Chunks(String file, long count) implements Serializable {
  private static final int BYTES = 256 << 10;
  private static final int LONGEST_LINE = 1024;

  public static Chunks of(String file) throws IOException {
    return new Chunks(file, (Files.size(Path.of(file)) + BYTES - 1) / BYTES);
  }

  /** The lines that begin in the chunk's range of bytes. */
  public byte[] read(long chunk) {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      int before = chunk == 0 ? 0 : 1;
      long start = chunk * BYTES - before;
      byte[] bytes = new byte[(int) Math.min(BYTES + LONGEST_LINE, in.length() - start)];
      in.seek(start);
      in.readFully(bytes);
      int from = chunk == 0 ? 0 : afterLine(bytes, 0);
      return Arrays.copyOfRange(bytes, from, afterLine(bytes, before + BYTES - 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int afterLine(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] != '\n') {
      at++;
    }
    return Math.min(bytes.length, at + 1);
  }
}
