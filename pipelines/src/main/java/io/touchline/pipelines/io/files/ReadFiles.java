package io.touchline.pipelines.io.files;

import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.RunMonitor;
import io.touchline.pipelines.graph.Source;
import io.touchline.pipelines.options.Parsers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.fs.MatchResult.Metadata;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.function.IOConsumer;

/**
 * Reads a stream's files as chunks of whole records, or as the messages that envelopes hold.
 *
 * <pre>{@code
 * PCollection<RawRecord> chunks =
 *     pipeline.apply("ReadViews", ReadFiles.of(StreamName.VIEWS, "views/*.csv", parsers));
 * }</pre>
 *
 * <p>Each file is read by its {@link Format}. Plain files of lines are shared among the workers by
 * byte range; any other goes to one worker.
 */
public final class ReadFiles extends Source {

  private final List<FileRange> files;
  private final RunMonitor monitor;

  private ReadFiles(List<FileRange> files, RunMonitor monitor) {
    this.monitor = monitor;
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
      return of(stream, StoredFile.matching(stream, spec), parsers);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /**
   * The same where files are of mixed events, unless they are envelopes or are in the folder of
   * their stream, as in an archive.
   */
  public static ReadFiles amongMixed(StreamName stream, String option, String spec, Parsers parsers)
      throws IOException {
    Set<ResourceId> mixed =
        MatchedFiles.of(StreamName.APP_EVENTS, option, spec).stream()
            .map(Metadata::resourceId)
            .collect(Collectors.toSet());
    List<Metadata> own = new ArrayList<>();
    for (Metadata file : MatchedFiles.of(stream, option, spec)) {
      if (stream == StreamName.APP_EVENTS
          || !mixed.contains(file.resourceId())
          || EnvelopeFormat.recognise(new FileStart(StoredFile.of(file), stream, parsers))
              != null) {
        own.add(file);
      }
    }
    return of(stream, StoredFile.all(own), parsers);
  }

  /** Checks the start of each of these files. */
  public static ReadFiles of(StreamName stream, List<StoredFile> found, Parsers parsers)
      throws IOException {
    Preflight preflight = Preflight.of(stream, parsers);
    List<FileRange> files = new ArrayList<>();
    for (StoredFile file : found) {
      Format format = Formats.of(new FileStart(file, stream, parsers));
      FileRange whole =
          FileDates.settled(new FileRange(file, format, 0, file.sizeBytes()), stream, parsers);
      preflight.check(whole);
      UnitCheck.check(whole, parsers);
      files.add(whole);
    }

    return new ReadFiles(files, RunMonitor.create());
  }

  /** What a person would call the format of the first file. */
  public String format() {
    return onlyFormat().label();
  }

  Format onlyFormat() {
    return files.get(0).format();
  }

  /** Each file alone. */
  public Map<String, ReadFiles> byName() {
    return files.stream()
        .collect(
            Collectors.toMap(
                one -> one.file().resource().toString(),
                one -> new ReadFiles(List.of(one), monitor)));
  }

  /**
   * Reads here and now, in order. The same files give the same chunks; {@code advance} gives the
   * first.
   */
  public BoundedSource.BoundedReader<RawRecord> chunks() {
    return source().reader();
  }

  /** These files and the other's. */
  public ReadFiles and(ReadFiles other) {
    return new ReadFiles(Stream.concat(files.stream(), other.files.stream()).toList(), monitor);
  }

  /** The same, telling a monitor how many bytes have been read. */
  public ReadFiles reportingTo(RunMonitor other) {
    return new ReadFiles(files, other);
  }

  @Override
  public boolean isBounded() {
    return true;
  }

  /** The size of the files as stored. */
  @Override
  public OptionalLong sizeBytes() {
    return OptionalLong.of(source().sizeBytes());
  }

  @Override
  public PCollection<RawRecord> expand(PBegin input) {
    return input.apply("Chunks", Read.from(source()));
  }

  RangeSource source() {
    return new RangeSource(files, monitor);
  }

  /** Reads here and now, in order, what the transform would give. */
  public void forEachChunk(IOConsumer<RawRecord> action) throws IOException {
    try (BoundedSource.BoundedReader<RawRecord> chunks = chunks()) {
      for (boolean more = chunks.start(); more; more = chunks.advance()) {
        action.accept(chunks.getCurrent());
      }
    }
  }

  /** Reads here and now, in order: each line, row, array element or archived message alone. */
  public void forEachRecord(Consumer<RawRecord> action) {
    for (FileRange whole : files) {
      try (FileBytes bytes = new FileBytes(whole.file(), 0)) {
        Format.Records records = whole.format().read(whole, bytes);
        for (RawRecord raw; (raw = records.next()) != null; ) {
          if (raw.gap() == null) {
            action.accept(raw);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }
}
