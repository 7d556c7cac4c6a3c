package io.touchline.stores.publish;

import io.touchline.stores.csv.Line;
import io.touchline.stores.read.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.function.IOConsumer;

/** Sorts any number of lines in bounded memory: in runs that go to disk, and are then merged. */
final class Sorter {
  /** With these, 16 GB of lines are sorted in one merge, and 4 TB in two. */
  static final long MEMORY_BYTES = 64 << 20;

  static final int FAN_IN = 256;

  /** What the JVM spends on a line beside its bytes: a record, two arrays and a reference. */
  private static final int OVERHEAD_BYTES = 72;

  private final Path scratch;
  private final long memoryBytes;
  private final int fanIn;
  private final List<Line> lines = new ArrayList<>();
  private final Deque<Path> runs = new ArrayDeque<>();
  private long heldBytes;

  private record Head(Line line, LineFile.Reader rest) {}

  Sorter(Path scratch, long memoryBytes, int fanIn) {
    this.scratch = scratch;
    this.memoryBytes = memoryBytes;
    this.fanIn = fanIn;
  }

  void add(Line line) throws IOException {
    lines.add(line);
    heldBytes += line.key().length + line.text().length + OVERHEAD_BYTES;
    if (heldBytes > memoryBytes) {
      spill();
    }
  }

  /** Gives up all lines, in order. */
  void drainTo(IOConsumer<Line> sink) throws IOException {
    if (runs.isEmpty()) {
      drainMemory(sink);
      return;
    }
    spill();
    while (runs.size() > fanIn) {
      writeRun(run -> merge(fanIn, run::write));
    }
    merge(runs.size(), sink);
  }

  private void spill() throws IOException {
    writeRun(run -> drainMemory(run::write));
  }

  private void drainMemory(IOConsumer<Line> sink) throws IOException {
    lines.sort(null);
    IOConsumer.forEach(lines, sink);
    lines.clear();
    heldBytes = 0;
  }

  private void writeRun(IOConsumer<LineFile.Writer> content) throws IOException {
    try {
      runs.add(Files.createTempFile(scratch, ".run-", ""));
      try (LineFile.Writer run = new LineFile.Writer(Files.newOutputStream(runs.getLast()))) {
        content.accept(run);
      }
    } catch (IOException e) {
      throw FileErrors.cannotSpill(scratch, e);
    }
  }

  /** Merges the oldest runs, and deletes them. */
  private void merge(int count, IOConsumer<Line> sink) throws IOException {
    List<LineFile.Reader> readers = new ArrayList<>();
    PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::line));
    try {
      for (Path run : runs.stream().limit(count).toList()) {
        LineFile.Reader reader = new LineFile.Reader(run.toString(), Files.newInputStream(run));
        readers.add(reader);
        advance(reader, heads);
      }
      for (Head head; (head = heads.poll()) != null; ) {
        sink.accept(head.line());
        advance(head.rest(), heads);
      }
    } finally {
      for (LineFile.Reader reader : readers) {
        reader.close();
        Files.delete(runs.remove());
      }
    }
  }

  private static void advance(LineFile.Reader run, PriorityQueue<Head> heads) throws IOException {
    Line line = run.next();
    if (line != null) {
      heads.add(new Head(line, run));
    }
  }
}
