package io.touchline.formats;

import static io.touchline.formats.JsonModel.NOT_PLAIN;
import static io.touchline.formats.JsonModel.digitsEnd;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON object as a row: its members' values are the cells, and their names the header. Null
 * is an empty cell. Nested values that are wanted are cells too, named by their paths. Not safe for
 * two threads.
 */
public final class JsonCells {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.JSON_DEPTH).build())
          .build();

  /** Ends each name in {@link #names}; UTF-8 never holds this byte. */
  private static final byte NAME_END = (byte) 0xFF;

  private final RecordCells cells;
  private final JsonPaths paths;
  private final JsonModel model = new JsonModel();
  private final BitSet unusable = new BitSet();
  private byte[] names = new byte[256];
  private int namesLength;

  public JsonCells(RecordCells cells, JsonPaths paths) {
    this.paths = paths;
    this.cells = cells;
  }

  /** Replaces the cells with those of this object. True if it surely has the last one's names. */
  public boolean read(byte[] bytes, int from, int to) {
    boolean ascii = Bytes.requireRecord(bytes, from, to);
    boolean likeTheLast = model.read(bytes, from, to, false, cells) == to;
    if (!likeTheLast && !readPlain(bytes, from, to)) {
      readAny(bytes, from, to);
    } else if (ascii) {
      cells.allAreAscii();
    }
    return likeTheLast;
  }

  /**
   * Reads the line that starts here in one pass, if it is ASCII and just like the last object but
   * for its values. Gives the line's end, or -1 if the line is for {@link #read}.
   */
  public int readLikeTheLast(byte[] bytes, int from) {
    int limit = from + Math.min(bytes.length - from, Limits.RECORD_BYTES);
    int end = model.read(bytes, from, limit, true, cells);
    if (end == NOT_PLAIN || (end < bytes.length && bytes[end] != '\n')) {
      return -1;
    }
    cells.allAreAscii();
    return end;
  }

  public boolean hasUnusable() {
    return !unusable.isEmpty();
  }

  /** Whether the member is an object, an array, or text with an unpaired surrogate. */
  public boolean isUnusable(int cell) {
    return cell >= 0 && unusable.get(cell);
  }

  /** The members' names in one piece, by which objects of one shape are recognised. */
  public byte[] shape() {
    return Arrays.copyOf(names, namesLength);
  }

  public boolean hasShape(byte[] shape) {
    return Arrays.equals(names, 0, namesLength, shape, 0, shape.length);
  }

  public List<String> names() {
    String[] all = new String[cells.size()];
    for (int cell = 0, start = 0, at = 0; at < namesLength; at++) {
      if (names[at] == NAME_END) {
        all[cell++] = Bytes.text(names, start, at);
        start = at + 1;
      }
    }
    return List.of(all);
  }

  /**
   * Reads the usual event, a flat object of whole numbers and unescaped text, without allocating,
   * and keeps it as the model. False for anything else, errors included.
   */
  boolean readPlain(byte[] bytes, int from, int to) {
    clear();
    int gap = from;
    int at = Bytes.skipSpace(bytes, from, to);
    for (char before = '{'; at < to && bytes[at] == before; before = ',') {
      int name = Bytes.skipSpace(bytes, at + 1, to);
      int nameEnd = plainTextEnd(bytes, name, to);
      at = Bytes.skipSpace(bytes, nameEnd + 1, to);
      if (at >= to || bytes[at] != ':') {
        return false;
      }
      int value = Bytes.skipSpace(bytes, at + 1, to);
      int quote = value < to && bytes[value] == '"' ? 1 : 0;
      int end = quote == 1 ? plainTextEnd(bytes, value, to) : digitsEnd(bytes, value, to);
      if (end == NOT_PLAIN) {
        return false;
      }
      addName(bytes, name + 1, nameEnd);
      cells.add(bytes, value + quote, end);
      model.addGap(bytes, gap, value + quote);
      gap = end;
      at = Bytes.skipSpace(bytes, end + quote, to);
    }
    boolean closed =
        cells.size() > 0 && at < to && bytes[at] == '}' && Bytes.skipSpace(bytes, at + 1, to) == to;
    if (closed) {
      model.addLastGap(bytes, gap, to);
    }
    return closed;
  }

  private static int plainTextEnd(byte[] bytes, int quote, int to) {
    return quote < to && bytes[quote] == '"' ? JsonModel.textEnd(bytes, quote + 1, to) : NOT_PLAIN;
  }

  /** Reads any JSON with Jackson, and says what is wrong with it. */
  void readAny(byte[] bytes, int from, int to) {
    clear();
    try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
      int first = Bytes.skipSpace(bytes, from, to);
      boolean opens = first < to && (bytes[first] == '{' || bytes[first] == '[');
      if (!opens || json.nextToken() != JsonToken.START_OBJECT) {
        json.skipChildren(); // Throws first if it is nested too deep, which is the better reason.
        throw new BadRecord("bad JSON", "an event is an object, in braces");
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        member(name, json);
      }
      if (json.nextToken() != null) {
        throw new BadRecord("bad JSON", "more follows the object on its line");
      }
    } catch (StreamConstraintsException e) {
      throw new BadRecord(
          "bad JSON",
          "it is nested more than " + Limits.JSON_DEPTH + " deep, or a name or number is too long");
    } catch (JsonProcessingException e) {
      String why = e.getOriginalMessage().split(": | \\(|\\R", 2)[0];
      throw new BadRecord("bad JSON", why + ", at character " + e.getLocation().getColumnNr());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds the value that the parser is at, and what is wanted from within it. */
  private void member(String path, JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    add(path, token == JsonToken.VALUE_NULL ? null : json.getText(), token.isStructStart());
    if (!token.isStructStart() || !paths.enters(path)) {
      json.skipChildren();
      return;
    }
    boolean array = token == JsonToken.START_ARRAY;
    if (array && paths.wants(path + ".*")) {
      add(path + ".*", String.join(" ", values(json)), false);
      return;
    }
    for (int place = 0; !json.nextValue().isStructEnd(); place++) {
      String inner = path + "." + (array ? String.valueOf(place) : json.currentName());
      if (paths.wants(inner)) {
        member(inner, json);
      } else if (array && json.isExpectedStartObjectToken()) {
        pair(path, json);
      } else {
        json.skipChildren();
      }
    }
  }

  /** Takes {@code {"key": "a", "value": {"string_value": "b"}}} in a list for its member a. */
  private void pair(String path, JsonParser json) throws IOException {
    String key = null;
    String value = null;
    for (; !json.nextValue().isStructEnd(); json.skipChildren()) {
      if (json.currentName().equalsIgnoreCase("key")) {
        key = json.getValueAsString();
      } else if (json.currentName().equalsIgnoreCase("value")) {
        value =
            json.isExpectedStartObjectToken() ? values(json).peekFirst() : json.getValueAsString();
      }
    }
    if (key != null && paths.wants(path + "." + key)) {
      add(path + "." + key, value, false);
    }
  }

  /** The texts and numbers directly in an object or an array. */
  private static Deque<String> values(JsonParser json) throws IOException {
    Deque<String> values = new ArrayDeque<>();
    for (; !json.nextValue().isStructEnd(); json.skipChildren()) {
      Optional.ofNullable(json.getValueAsString()).ifPresent(values::add);
    }
    return values;
  }

  private void add(String name, @Nullable String text, boolean nested) {
    byte[] nameBytes = name.getBytes(UTF_8);
    addName(nameBytes, 0, nameBytes.length);
    if (text == null) {
      cells.addNull();
    } else {
      unusable.set(cells.size(), nested || hasUnpairedSurrogate(text));
      cells.add(text);
    }
  }

  private static boolean hasUnpairedSurrogate(String text) {
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
        return true;
      }
    }
    return false;
  }

  private void clear() {
    cells.clear();
    model.clear();
    unusable.clear();
    namesLength = 0;
  }

  private void addName(byte[] bytes, int from, int to) {
    if (namesLength + to - from >= names.length) {
      names = Arrays.copyOf(names, 2 * (namesLength + to - from));
    }
    System.arraycopy(bytes, from, names, namesLength, to - from);
    namesLength += to - from;
    names[namesLength++] = NAME_END;
  }
}
