package io.touchline.bench.peers;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** One task's share of each table: a file of its own in the table's folder, with no order. */
public final class TableFiles implements Closeable {
  private final String folder;
  private final List<OutputStream> files = new ArrayList<>();

  public TableFiles(String folder) {
    this.folder = folder;
  }

  public Consumer<byte[]> open(String table) {
    try {
      Path file =
          Files.createDirectories(Path.of(folder, table)).resolve(UUID.randomUUID() + ".csv");
      OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
      files.add(out);
      return line -> write(out, line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void flush() throws IOException {
    for (OutputStream file : files) {
      file.flush();
    }
  }

  @Override
  public void close() throws IOException {
    for (OutputStream file : files) {
      file.close();
    }
  }

  private static void write(OutputStream out, byte[] line) {
    try {
      out.write(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
