package io.touchline.pipelines.io.folder;

import io.touchline.pipelines.io.files.FilePart;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.folder.LocalStorage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;

/**
 * Writes each {@link Piece} in its place, exactly once. The runner hands a piece over only when a
 * checkpoint holds it, so after a crash the same piece comes again, and its records do not.
 */
final class AppendPieces extends DoFn<Piece, Void> {
  private final String folder;
  private final ForgetWatch forgotten;
  private transient List<Piece> pieces;

  /** Null for a folder on a disk. */
  private transient @Nullable PartWriter parts;

  AppendPieces(String folder, ForgetWatch forgotten) {
    this.forgotten = forgotten;
    this.folder = folder;
  }

  @Setup
  public void setUp() {
    parts = BeamStorage.at(folder) instanceof BeamStorage store ? new PartWriter(store) : null;
  }

  @StartBundle
  public void start() {
    pieces = new ArrayList<>();
  }

  @RequiresStableInput
  @ProcessElement
  public void process(@Element Piece piece) {
    pieces.add(piece);
  }

  @FinishBundle
  public void finish() throws IOException {
    pieces.sort(Comparator.comparingLong(Piece::offset));
    for (Map.Entry<String, List<Piece>> file :
        pieces.stream().collect(Collectors.groupingBy(Piece::file)).entrySet()) {
      if (parts == null) {
        append(new LocalStorage(Path.of(folder)), file.getValue());
      } else {
        parts.write(file.getKey(), file.getValue());
      }
    }
    pieces.clear();
  }

  private void append(LocalStorage disk, List<Piece> ofOneFile) throws IOException {
    for (Piece run : Piece.joined(ofOneFile)) {
      if (forgotten.now().isEmpty() || !writeSifted(disk, run)) {
        write(disk, run);
      }
    }
  }

  /**
   * Someone may have been forgotten while a piece waited. What is left no longer fits its place.
   */
  private boolean writeSifted(LocalStorage disk, Piece run) throws IOException {
    boolean gzip = run.file().endsWith(".gz");
    InputStream bytes = new ByteArrayInputStream(run.bytes());
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    if (forgotten.sieve().copy(gzip ? new GZIPInputStream(bytes) : bytes, rest) == 0) {
      return false;
    } else if (rest.size() > 0) {
      disk.replace(
          new FilePart(run.file(), run.offset()).name(),
          gzip ? PackEnvelopes.gzip(rest) : rest.toByteArray());
    }
    return true;
  }

  private static void write(LocalStorage disk, Piece run) throws IOException {
    if (!disk.append(run.file(), run.offset(), run.bytes())) {
      // Someone has moved the file away, or the runner has let this piece overtake another.
      disk.replace(new FilePart(run.file(), run.offset()).name(), run.bytes());
    }
  }
}
