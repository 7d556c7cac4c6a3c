package io.touchline.pipelines.files;

import io.touchline.intake.Bytes;
import io.touchline.intake.Payload;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.Parsers;
import io.touchline.tables.Csv;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.fs.MatchResult.Metadata;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads a stream's files as chunks of whole records, or as the messages that envelopes hold.
 *
 * <pre>{@code
 * PCollection<RawRecord> chunks =
 *     pipeline.apply("ReadViews", ReadFiles.of(StreamName.VIEWS, "views/*.csv", parsers));
 * }</pre>
 *
 * <p>Plain files of lines are shared out by byte range; gzip, CSV and JSON arrays a file at a time.
 */
@Internal
public final class ReadFiles extends PTransform<PBegin, PCollection<RawRecord>> {
  private static final long serialVersionUID = 1;

  private final List<Piece> files;

  private ReadFiles(List<Piece> files) {
    this.files = List.copyOf(files);
  }

  /**
   * Finds the files of a path, a glob or a folder, and checks the start of each.
   *
   * @throws IllegalArgumentException if there is none, or one cannot be read with these options
   * @throws UncheckedIOException if one is damaged, or has no good record
   */
  public static ReadFiles of(StreamName stream, String spec, Parsers parsers) {
    try {
      Sniffer sniffer = new Sniffer(stream, parsers);
      List<Piece> files = new ArrayList<>();
      for (Metadata found : Listing.of(stream, spec)) {
        InputFile file = sniffer.sniff(found);
        Trial.check(file, parsers);
        files.add(Piece.whole(file));
      }
      return new ReadFiles(files);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** The size of the files as stored. */
  public long totalBytes() {
    return source().sizeBytes();
  }

  /** What all the workers in this JVM have read so far, of all files. */
  public static long bytesReadInThisJvm() {
    return PieceSource.BYTES_READ_IN_THIS_JVM.sum();
  }

  @Override
  public PCollection<RawRecord> expand(PBegin input) {
    return input.apply("Chunks", Read.from(source()));
  }

  PieceSource source() {
    return new PieceSource(files);
  }

  /** Reads here and now, in order: each line, row, array element or archived message alone. */
  public void forEachRecord(Consumer<RawRecord> action) {
    for (Piece file : files) {
      InputFile.Layout layout = file.file().layout();
      try (PieceReader reader = new PieceReader(file)) {
        for (RawRecord raw; (raw = reader.next(PieceReader.CHUNK_BYTES)) != null; ) {
          if (raw.cut() || layout.form() == InputFile.Form.ENVELOPES) {
            action.accept(raw);
          } else {
            split(raw, new Csv(layout.separator()), action);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }

  private static void split(RawRecord chunk, Csv csv, Consumer<RawRecord> action) {
    byte[] bytes = chunk.payload();
    boolean rows = chunk.csvHeader() != null;
    for (int start = 0, end; start < bytes.length; start = end + 1) {
      end =
          rows
              ? csv.rowEnd(bytes, start, bytes.length)
              : Bytes.indexOf(bytes, start, bytes.length, '\n');
      if (rows ? !csv.isBlank(bytes, start, end) : Bytes.skipSpace(bytes, start, end) < end) {
        action.accept(Payload.record(chunk, bytes, start, end));
      }
    }
  }
}
