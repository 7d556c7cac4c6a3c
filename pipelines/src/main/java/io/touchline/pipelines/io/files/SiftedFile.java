package io.touchline.pipelines.io.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.club.ClubSource;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.sieve.RecordSieve;
import io.touchline.pipelines.sieve.SieveSettings;
import io.touchline.stores.people.Forgotten;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.commons.io.function.IOConsumer;

/**
 * An input file of any format, without some people. What is left keeps the file's form if, read
 * again, it gives the same records with the same times. Otherwise, as when only their rows showed
 * the order of day and month, each record goes in an envelope, which says all that.
 */
public final class SiftedFile {

  private final StreamName stream;
  private final StoredFile file;
  private final Parsers parsers;
  private final Supplier<RecordSieve> sieves;

  /** Takes the options that read the file. */
  public SiftedFile(
      StreamName stream, StoredFile file, Parsers parsers, Forgotten who, ClubSource club) {
    this.stream = stream;
    this.file = file;
    this.parsers = parsers;
    SieveSettings settings = SieveSettings.of(parsers, club);
    sieves = () -> new RecordSieve(who, settings);
  }

  /** How many of its records are theirs, or mention them. */
  public long traces() throws IOException {
    RecordSieve sieve = sieves.get();
    if (isOfEnvelopes()) {
      return copyEnvelopes(OutputStream.nullOutputStream());
    } else if (sieve.concerns(stream)) {
      ReadFiles.of(stream, List.of(file), parsers)
          .forEachChunk(chunk -> sieve.sift(stream, chunk, true));
    }
    return sieve.traces();
  }

  /**
   * Writes the rest, and returns it under the file's name with none of theirs; empty if no record
   * is left.
   */
  public Optional<StoredFile> writeTo(Path target) throws IOException {
    String name = sieves.get().who().players().hideIn(file.name());
    if (isOfEnvelopes()) {
      try (OutputStream out = create(target)) {
        copyEnvelopes(out);
      }
      return Optional.of(written(target, name)).filter(rest -> rest.sizeBytes() > 0);
    }
    ReadFiles records = ReadFiles.of(stream, List.of(file), parsers);
    CRC32C expected = new CRC32C();
    long[] kept = {0};
    try (OutputStream out = create(target)) {
      out.write(head(records.onlyFormat()).getBytes(UTF_8));
      forEachKept(
          records,
          raw -> {
            kept[0]++;
            add(raw, expected);
            out.write(raw.payload());
            out.write('\n');
          });
    }
    if (kept[0] == 0) {
      return Optional.empty();
    } else if (!readsAs(written(target, name), expected)) {
      try (OutputStream out = create(target)) {
        forEachKept(
            records,
            raw ->
                out.write(
                    (Envelope.of(stream, raw.withOrigin(name)).toJson() + "\n").getBytes(UTF_8)));
      }
    }
    return Optional.of(written(target, name));
  }

  private boolean isOfEnvelopes() throws IOException {
    FileStart start = new FileStart(file, stream, parsers);
    return FitFormat.recognise(start) == null && EnvelopeFormat.recognise(start) != null;
  }

  /** Line by line, since the file may also have envelopes of other streams. */
  private long copyEnvelopes(OutputStream out) throws IOException {
    try (InputStream bytes = file.bytes()) {
      FileText text = FileText.of(new FileStart(file, stream, parsers), UTF_8);
      return sieves.get().copy(text.open(file, bytes), out);
    }
  }

  private void forEachKept(ReadFiles records, IOConsumer<RawRecord> action) {
    RecordSieve sieve = sieves.get();
    records.forEachRecord(
        raw ->
            Stream.ofNullable(sieve.sift(stream, raw, true).rest()).forEach(action.asConsumer()));
  }

  /**
   * What stands above the records, under a mark if the file's options would not take it for UTF-8.
   */
  private String head(Format format) throws IOException {
    String head = "";
    if (format instanceof CsvFormat csv) {
      head = start(csv.text(), csv.headerEnd());
    } else if (format instanceof TrackerFormat csv) {
      head = start(csv.text(), csv.tracker().rowsFrom());
    }
    Forgotten who = sieves.get().who();
    return (parsers.encoding().equals(UTF_8) ? "" : "\uFEFF")
        + who.users().hideIn(who.players().hideIn(head));
  }

  private String start(FileText text, int length) throws IOException {
    try (InputStream bytes = file.bytes()) {
      return new String(text.open(file, bytes).readNBytes(length), UTF_8);
    }
  }

  private boolean readsAs(StoredFile rest, CRC32C expected) {
    CRC32C found = new CRC32C();
    try {
      ReadFiles.of(stream, List.of(rest), parsers).forEachRecord(raw -> add(raw, found));
    } catch (IllegalArgumentException | IOException | UncheckedIOException refused) {
      return false;
    }
    return found.getValue() == expected.getValue();
  }

  /** Line by line, since a list of events on one line becomes a line for each. */
  private static void add(RawRecord raw, CRC32C sum) {
    String context = raw.csvHeader() + " " + raw.dateOrder() + " " + raw.cut() + "\n";
    new String(raw.payload(), ISO_8859_1)
        .lines()
        .forEach(line -> sum.update((context + line).getBytes(UTF_8)));
  }

  private static OutputStream create(Path target) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(target), 1 << 16);
  }

  private static StoredFile written(Path target, String name) throws IOException {
    return StoredFile.of(FileSystems.matchSingleFileSpec(target.toString())).named(name);
  }
}
