package io.touchline.stores.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.read.RejectedRecord;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Versioned;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * The names of the collections, and the form of their documents. Each table of measures has a
 * collection of the table's name.
 */
@SuppressWarnings("JavaUtilDate") // The driver's type for a BSON date.
public final class Documents {
  static final String CATALOG = "touchline";
  static final String TALLIES = "tallies";
  public static final String COUNTS = "counts";
  static final String REJECTED = "rejected";
  static final String TOP_TOPICS = "top_topics";
  static final String FORGOTTEN = "forgotten";

  /** The versions at which a live run withdrew rows; see {@link Revisions}. */
  static final String WITHDRAWN = "withdrawn";

  static final String ID = "_id";
  static final String VERSION = "version";
  static final String SESSION_START = "session_start";

  /** MongoDB takes 16 MB in a document, and as much in the statement that writes it. */
  static final int MOST_BYTES = 15 << 20;

  /** What is kept of a text that is too long. Base64 can be cut there. */
  private static final int KEPT_CHARACTERS = 4096;

  /** In a document that {@code --replace} wrote: the id of that run. */
  static final String REPLACED_BY = "replacedBy";

  private Documents() {}

  /** A field for each cell that was measured; the key's cells together are the id. */
  static Document of(Versioned revision) {
    Row row = revision.row();
    Document id = new Document();
    Document document = new Document(ID, id);
    List<Column> columns = row.table().columns();
    for (int i = 0; i < columns.size(); i++) {
      Object cell = row.values().get(i);
      if (cell != null) {
        document.put(columns.get(i).name(), toBson(cell));
        if (i < row.table().keyColumns()) {
          id.put(columns.get(i).name(), toBson(cell));
        }
      }
    }
    return document.append(VERSION, version(revision.latestMillis(), revision.inputs()));
  }

  /** A document of {@link #COUNTS}. Only its {@code count} ever changes, and only upwards. */
  public static Document count(String counter, LocalDate day, Instant time, long count) {
    return new Document(ID, counter + "@" + time)
        .append("counter", counter)
        .append("day", day.toString())
        .append("time", Date.from(time))
        .append("count", count);
  }

  static Row row(Table table, Document document, ZoneId zone) {
    return new Row(
        table, table.columns().stream().map(c -> cell(c, document.get(c.name()), zone)).toList());
  }

  static List<String> key(Table table) {
    return table.names().subList(0, table.keyColumns());
  }

  static Document of(RunTally tally) {
    Document document = new Document(ID, tally.name());
    document.putAll(StoredJson.fields(StoredJson.write(tally)));
    return document.append(VERSION, version(tally.startedMillis(), tally.inputs()));
  }

  static RunTally tally(Document document) {
    return StoredJson.read(StoredJson.write(document), RunTally.class);
  }

  /**
   * A rejected record, with the fields of its envelope. The id comes from the record alone, not
   * from where or when it arrived, so that it is stored once however often it is delivered or
   * replayed.
   */
  static Document ofEnvelope(String json) {
    Document envelope = new Document(StoredJson.fields(json));
    List<?> identity =
        Stream.of("stream", "csv_header", "payload", "payload_base64").map(envelope::get).toList();
    Document document = new Document(ID, digest(StoredJson.write(identity)));
    cutToFit(envelope);
    document.putAll(envelope);
    document.computeIfPresent("arrival", (name, time) -> Date.from(Instant.parse((String) time)));
    return document.append("kind", RejectedRecord.kindOf(envelope.get("reason", "")));
  }

  /** Cuts the longest texts of an envelope that would not fit a document, and marks it. */
  private static void cutToFit(Document envelope) {
    while (envelope.values().stream().mapToLong(Documents::bytes).sum() > MOST_BYTES) {
      Map.Entry<String, Object> longest =
          Collections.max(envelope.entrySet(), Comparator.comparingLong(e -> bytes(e.getValue())));
      String text = (String) longest.getValue();
      longest.setValue(text.substring(0, text.offsetByCodePoints(0, KEPT_CHARACTERS)));
      envelope.put("cut", true);
    }
  }

  static long bytes(Object value) {
    return value.toString().getBytes(UTF_8).length;
  }

  static RejectedRecord rejected(Document document) {
    Date arrival = document.getDate("arrival");
    return new RejectedRecord(
        document.getString("stream"),
        document.getString("reason"),
        document.getString("origin"),
        arrival == null ? null : arrival.toInstant(),
        document.get("payload", document.get("payload_base64", "")),
        document.getString("csv_header"),
        document.getBoolean("cut", false));
  }

  /** MongoDB compares documents field by field, so this one orders as a version should. */
  private static Document version(long latestMillis, long inputs) {
    return new Document("latest", latestMillis).append("inputs", inputs);
  }

  private static Object toBson(Object cell) {
    if (cell instanceof OffsetDateTime time) {
      return Date.from(time.toInstant());
    }
    return cell instanceof LocalDate day ? day.toString() : cell;
  }

  private static @Nullable Object cell(Column column, @Nullable Object value, ZoneId zone) {
    return value instanceof Date time && column.type() == Column.Type.TIME
        ? OffsetDateTime.ofInstant(time.toInstant(), zone)
        : column.fromJson(value);
  }

  private static String digest(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(Arrays.copyOf(digest, 16));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
