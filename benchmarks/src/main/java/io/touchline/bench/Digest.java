package io.touchline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stands for some rows in any order.
 *
 * @param bytes their length, each with its newline
 */
record Digest(long rows, long bytes, long hash) {
  static final Digest EMPTY = new Digest(0, 0, 0);

  static Digest of(String row) {
    long hash = 0;
    for (int i = 0; i < row.length(); i++) {
      hash = (hash + row.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return new Digest(1, row.length() + 1, hash);
  }

  static Digest of(Stream<String> rows) {
    return rows.map(Digest::of).reduce(EMPTY, Digest::plus);
  }

  Digest plus(Digest other) {
    return new Digest(rows + other.rows, bytes + other.bytes, hash + other.hash);
  }

  /** A table's files in a result folder: one with its name, or those in a folder with its name. */
  static List<Path> files(Path folder, String table) throws IOException {
    if (!Files.isDirectory(folder.resolve(table))) {
      return Stream.of(folder.resolve(table + ".csv")).filter(Files::exists).toList();
    }
    try (Stream<Path> files = Files.list(folder.resolve(table))) {
      return files.filter(file -> file.getFileName().toString().matches("[^.].*\\.csv")).toList();
    }
  }

  /** The lines of a file of one of the frames' tables, but for the header if it has one. */
  static Stream<String> rows(Path file) throws IOException {
    return Files.readAllLines(file).stream().filter(line -> !line.startsWith("field,"));
  }

  static Digest ofTable(Path folder, String table) throws IOException {
    Digest all = EMPTY;
    for (Path file : files(folder, table)) {
      all = all.plus(of(rows(file)));
    }
    return all;
  }
}
