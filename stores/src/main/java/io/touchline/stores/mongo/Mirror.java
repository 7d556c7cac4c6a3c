package io.touchline.stores.mongo;

import com.mongodb.MongoNamespace;
import io.touchline.stores.rows.Tables;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.types.ObjectId;

/**
 * A counter's copy in the collection of an existing chart, as {@code {queryTime, FIELD}}. Counters
 * that share a collection share its documents.
 */
public record Mirror(String counter, String collection, String field) implements Serializable {
  static final String TIME = "queryTime";
  static final String INDEX = "query_time_idx";

  private static final Pattern FORM = Pattern.compile("(.+):([^:$]+)\\.([^:.$]+)");

  /** Stands where a driver puts random bytes, and tells our documents from those beside them. */
  private static final byte[] MARK = {'t', 'o', 'u', 'c', 'h', 'l'};

  private static final Set<String> TAKEN =
      Set.of(
          Documents.CATALOG,
          Documents.TALLIES,
          Documents.COUNTS,
          Documents.REJECTED,
          Documents.WITHDRAWN,
          Tables.SESSIONS,
          Tables.PERIODS,
          Tables.EFFORTS,
          Tables.HEAT_MAPS,
          Tables.SECONDS,
          Tables.TEAM_SECONDS);

  /** Reads the value of {@code --counterCollections}. */
  public static List<Mirror> parseAll(String text) {
    List<Mirror> mirrors = new ArrayList<>();
    for (String part : text.isBlank() ? new String[0] : text.split(",", -1)) {
      Mirror mirror = parse(part.strip());
      if (mirrors.stream().anyMatch(other -> other.target().equals(mirror.target()))) {
        throw wrong(part, "a field that is named twice");
      }
      mirrors.add(mirror);
    }
    return List.copyOf(mirrors);
  }

  /** {@code collection.field}. */
  public String target() {
    return collection + "." + field;
  }

  public Maxima maxima() {
    return new Maxima(collection, List.of(TIME), field);
  }

  /** The chart reads 32 bits. A count beyond them is stored in 64 rather than wrapped round. */
  public Document document(Instant time, long count) {
    Document document = new Document(Documents.ID, id(time)).append(TIME, Date.from(time));
    return count <= Integer.MAX_VALUE
        ? document.append(field, (int) count)
        : document.append(field, count);
  }

  /** An ObjectId, like the ids beside it, but made of the time alone. */
  static ObjectId id(Instant time) {
    ByteBuffer id = ByteBuffer.allocate(12).putInt((int) time.getEpochSecond()).put(MARK);
    return new ObjectId(id.putShort((short) (time.toEpochMilli() % 1000)).array());
  }

  private static Mirror parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw wrong(text, "not counter:collection.field, as in BaiDuTTS:TTS_CALL_COUNT.baiduCount");
    }
    Mirror mirror =
        new Mirror(parts.group(1).strip(), parts.group(2).strip(), parts.group(3).strip());
    MongoNamespace.checkCollectionNameValidity(mirror.collection);
    if (TAKEN.contains(mirror.collection) || mirror.collection.startsWith("system.")) {
      throw wrong(text, "a collection that is in other use; choose another");
    } else if (mirror.field.equals(TIME) || mirror.field.equals(Documents.ID)) {
      throw wrong(text, "a field that is in other use; choose another");
    }
    return mirror;
  }

  private static IllegalArgumentException wrong(String text, String why) {
    return new IllegalArgumentException("--counterCollections has " + text + ", which is " + why);
  }
}
