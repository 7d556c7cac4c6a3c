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
 * A counter that {@code --counterCollections} copies to the collection of an existing chart, in
 * documents of the form {@code {queryTime, FIELD}}. Counters that share a collection share its
 * documents.
 */
public record ChartCounter(String counter, String collection, String field)
    implements Serializable {
  static final String TIME = "queryTime";
  static final String INDEX = "query_time_idx";

  private static final Pattern FORM = Pattern.compile("(.+):([^:$]+)\\.([^:.$]+)");

  /** Replaces the random bytes of an ObjectId, to tell our documents from other writers'. */
  private static final byte[] MARK = {'t', 'o', 'u', 'c', 'h', 'l'};

  private static final Set<String> OWN_COLLECTIONS =
      Set.of(
          Documents.CATALOG,
          Documents.TALLIES,
          Documents.COUNTS,
          Documents.REJECTED,
          Documents.TOP_TOPICS,
          Documents.WITHDRAWN,
          Documents.FORGOTTEN,
          Tables.SESSIONS,
          Tables.PERIODS,
          Tables.EFFORTS,
          Tables.HEAT_MAPS,
          Tables.PERIOD_HEAT_MAPS,
          Tables.SECONDS,
          Tables.TEAM_SECONDS);

  /** Reads the value of {@code --counterCollections}. */
  public static List<ChartCounter> parseAll(String text) {
    List<ChartCounter> charts = new ArrayList<>();
    for (String part : text.isBlank() ? new String[0] : text.split(",", -1)) {
      ChartCounter chart = parse(part.strip());
      if (charts.stream()
          .anyMatch(
              other ->
                  other.collection.equals(chart.collection) && other.field.equals(chart.field))) {
        throw wrong(part, "a field that is named twice");
      }
      charts.add(chart);
    }
    return List.copyOf(charts);
  }

  /** The chart reads 32 bits. A count beyond them is stored in 64 rather than wrapped round. */
  Document document(Instant time, long count) {
    Document document = new Document(Documents.ID, id(time)).append(TIME, Date.from(time));
    return count <= Integer.MAX_VALUE
        ? document.append(field, (int) count)
        : document.append(field, count);
  }

  /**
   * An ObjectId, like the chart's older ids, but made of the time alone so that a repeat finds it.
   */
  static ObjectId id(Instant time) {
    ByteBuffer id = ByteBuffer.allocate(12).putInt((int) time.getEpochSecond()).put(MARK);
    return new ObjectId(id.putShort((short) (time.toEpochMilli() % 1000)).array());
  }

  private static ChartCounter parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw wrong(text, "not counter:collection.field, as in BaiDuTTS:TTS_CALL_COUNT.baiduCount");
    }
    ChartCounter chart =
        new ChartCounter(parts.group(1).strip(), parts.group(2).strip(), parts.group(3).strip());
    MongoNamespace.checkCollectionNameValidity(chart.collection);
    if (OWN_COLLECTIONS.contains(chart.collection) || chart.collection.startsWith("system.")) {
      throw wrong(text, "a collection that is in other use; choose another");
    } else if (chart.field.equals(TIME) || chart.field.equals(Documents.ID)) {
      throw wrong(text, "a field that is in other use; choose another");
    }
    return chart;
  }

  private static IllegalArgumentException wrong(String text, String why) {
    return new IllegalArgumentException("--counterCollections has " + text + ", which is " + why);
  }
}
