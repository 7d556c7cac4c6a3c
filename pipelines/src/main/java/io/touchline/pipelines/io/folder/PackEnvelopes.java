package io.touchline.pipelines.io.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.folder.RejectedFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;

/**
 * Packs a bundle's envelopes into {@link Piece}s. Each instance fills files of its own, under names
 * that no other will take, also after a crash.
 */
final class PackEnvelopes<T> extends DoFn<T, Piece> {
  private static final long FILE_BYTES = 8 << 20;
  private static final long FILE_MILLIS = 3_600_000;

  /** In an object store, this bounds the number of parts that a stop leaves behind. */
  private static final long OBJECT_MILLIS = 600_000;

  private static final DateTimeFormatter STARTED =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final SerializableFunction<T, Envelope> envelope;
  private final SerializableFunction<Envelope, String> prefix;
  private final ForgetWatch forgotten;
  private final boolean compressed;
  private final long fileMillis;

  private transient Map<String, OpenFile> files;
  private transient Map<String, ByteArrayOutputStream> lines;

  private record OpenFile(String name, long startedMillis, long bytes) {}

  private PackEnvelopes(
      SerializableFunction<T, Envelope> envelope,
      SerializableFunction<Envelope, String> prefix,
      boolean compressed,
      String folder,
      ForgetWatch forgotten) {
    this.forgotten = forgotten;
    this.envelope = envelope;
    this.prefix = prefix;
    this.compressed = compressed;
    this.fileMillis = BeamStorage.isRemote(folder) ? OBJECT_MILLIS : FILE_MILLIS;
  }

  static PackEnvelopes<Rejected> rejected(String folder, ForgetWatch forgotten) {
    return new PackEnvelopes<>(
        Envelope::of,
        each -> RejectedFiles.FOLDER + "/" + each.stream().label() + "_",
        false,
        folder,
        forgotten);
  }

  static PackEnvelopes<RawRecord> archive(
      StreamName stream, ZoneId zone, String folder, ForgetWatch forgotten) {
    return new PackEnvelopes<>(
        raw -> Envelope.of(stream, raw),
        each -> stream.label() + "/" + dayOf(each.raw(), zone) + "/",
        true,
        folder,
        forgotten);
  }

  @Setup
  public void setUp() {
    files = new HashMap<>();
    lines = new HashMap<>();
  }

  @ProcessElement
  public void process(@Element T value) {
    forgotten.without(envelope.apply(value)).ifPresent(this::add);
  }

  private void add(Envelope wrapped) {
    lines
        .computeIfAbsent(prefix.apply(wrapped), key -> new ByteArrayOutputStream())
        .writeBytes((wrapped.toJson() + "\n").getBytes(UTF_8));
  }

  @FinishBundle
  public void finish(FinishBundleContext context) throws IOException {
    long now = System.currentTimeMillis();
    for (Iterator<OpenFile> open = files.values().iterator(); open.hasNext(); ) {
      OpenFile file = open.next();
      if (file.bytes >= FILE_BYTES || now - file.startedMillis >= fileMillis) {
        output(context, Piece.end(file.name, file.bytes));
        open.remove();
      }
    }
    for (Map.Entry<String, ByteArrayOutputStream> some : lines.entrySet()) {
      OpenFile file = files.computeIfAbsent(some.getKey(), start -> newFile(start, now));
      byte[] bytes = compressed ? gzip(some.getValue()) : some.getValue().toByteArray();
      output(context, new Piece(file.name, file.bytes, bytes));
      files.put(
          some.getKey(), new OpenFile(file.name, file.startedMillis, file.bytes + bytes.length));
    }
    lines.clear();
  }

  private void output(FinishBundleContext context, Piece piece) {
    context.output(piece, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
  }

  private OpenFile newFile(String start, long now) {
    String id = Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    String ending = RejectedFiles.ENDING + (compressed ? ".gz" : "");
    return new OpenFile(
        start + STARTED.format(Instant.ofEpochMilli(now)) + "_" + id + ending, now, 0);
  }

  private static LocalDate dayOf(RawRecord raw, ZoneId zone) {
    long millis = Objects.requireNonNullElseGet(raw.arrivalMillis(), System::currentTimeMillis);
    return LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone);
  }

  /** One gzip member; members that follow one another are a gzip file. */
  static byte[] gzip(ByteArrayOutputStream text) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      text.writeTo(out);
    }
    return member.toByteArray();
  }
}
