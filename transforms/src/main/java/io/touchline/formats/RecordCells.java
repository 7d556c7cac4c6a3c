package io.touchline.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.coding.ByteWriter;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.text.Bytes;
import io.touchline.time.TimeParser;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * The cells of one record, without the spaces around them. They point into the record's own bytes,
 * and one instance serves record after record, so that reading makes no garbage.
 */
public final class RecordCells {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  /** With at most this many digits, a number and its power of ten are both exact as doubles. */
  private static final int EXACT_DIGITS = 15;

  /** The source of a cell that is JSON's null, known by its identity. */
  private static final byte[] NULL = {};

  private byte[][] sources = new byte[16][];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private int size;
  private boolean ascii;

  public void clear() {
    size = 0;
    ascii = false;
  }

  /** Spares the cells of this record the search for characters to compose. */
  void allAreAscii() {
    ascii = true;
  }

  public int size() {
    return size;
  }

  /** Adds a range of valid UTF-8. */
  public void add(byte[] bytes, int from, int to) {
    if (from < to && bytes[from] > ' ' && bytes[to - 1] > ' ') {
      put(bytes, from, to);
    } else {
      addTrimmed(bytes, from, to);
    }
  }

  private void addTrimmed(byte[] bytes, int from, int to) {
    int start = Bytes.skipSpace(bytes, from, to);
    int end = Bytes.trimEnd(bytes, start, to);
    if (start < end && (bytes[start] | bytes[end - 1]) < 0) {
      add(Bytes.text(bytes, start, end));
    } else {
      put(bytes, start, end);
    }
  }

  public void add(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    byte[] bytes = text.substring(start, end).getBytes(UTF_8);
    put(bytes, 0, bytes.length);
  }

  /** Adds an empty cell for which {@link #isNull} holds. */
  void addNull() {
    put(NULL, 0, 0);
  }

  private static boolean isSpace(char c) {
    return c < 0x80 ? Bytes.isSpace((byte) c) : Character.isSpaceChar(c);
  }

  private void put(byte[] bytes, int start, int end) {
    int cell = size < starts.length ? size : grow();
    if (sources[cell] != bytes) {
      sources[cell] = bytes; // Seldom needed, and each such store is work for the collector.
    }
    starts[cell] = start;
    ends[cell] = end;
    size = cell + 1;
  }

  /** Makes room for one more cell, and returns its number. */
  private int grow() {
    if (size == Limits.COLUMNS) {
      throw new BadRecord("too many columns", "a record may have " + Limits.COLUMNS);
    }
    int room = Math.min(2 * size, Limits.COLUMNS);
    sources = Arrays.copyOf(sources, room);
    starts = Arrays.copyOf(starts, room);
    ends = Arrays.copyOf(ends, room);
    return size;
  }

  /** Whether there is such a cell, and it is not empty. */
  public boolean has(int cell) {
    return cell >= 0 && cell < size && starts[cell] < ends[cell];
  }

  /** Whether the record says outright that the cell has no value, as JSON's null does. */
  public boolean isNull(int cell) {
    return cell >= 0 && cell < size && sources[cell] == NULL;
  }

  /** Compares a cell with ASCII text in lower case. */
  public boolean equalsIgnoringCase(int cell, byte[] lowerCase) {
    boolean same = lengthInBytes(cell) == lowerCase.length;
    for (int i = 0; same && i < lowerCase.length; i++) {
      same = Character.toLowerCase(sources[cell][starts[cell] + i] & 0xFF) == lowerCase[i];
    }
    return same;
  }

  /** For a cell that is not empty. */
  public boolean endsInDigit(int cell) {
    return Bytes.isDigit(sources[cell][ends[cell] - 1]);
  }

  public int lengthInBytes(int cell) {
    return ends[cell] - starts[cell];
  }

  /** Writes a cell as it came. */
  public void writeText(int cell, ByteWriter out) {
    out.unsigned(lengthInBytes(cell)).bytes(sources[cell], starts[cell], ends[cell]);
  }

  /** Writes what {@link #text} gives. */
  public void writeId(int cell, ByteWriter out) {
    if (isAscii(cell)) {
      writeText(cell, out);
    } else {
      out.text(text(cell));
    }
  }

  /** In Unicode's composed form, so that an é is the same however it was typed. */
  public String text(int cell) {
    String text = Bytes.text(sources[cell], starts[cell], ends[cell]);
    return isAscii(cell) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private boolean isAscii(int cell) {
    return ascii || Bytes.isAscii(sources[cell], starts[cell], ends[cell]);
  }

  /** Refuses a cell that is missing, empty or too long. */
  public void require(int cell, String field, int mostChars) {
    if (!has(cell)) {
      throw new BadRecord("missing field", field + " has no value");
    } else if (lengthInBytes(cell) > mostChars && text(cell).codePoints().count() > mostChars) {
      throw new BadRecord("too long", field + " may have " + mostChars + " characters");
    }
  }

  public long timeMillis(int cell, TimeParser times) {
    return times.parse(sources[cell], starts[cell], ends[cell]);
  }

  /** A flag; false if the cell is missing or empty. */
  public boolean flag(int cell, String field) {
    String text = has(cell) ? text(cell) : "0";
    if (text.equals("1") || text.equalsIgnoreCase("true")) {
      return true;
    } else if (text.equals("0") || text.equalsIgnoreCase("false")) {
      return false;
    }
    throw new BadRecord(
        "bad value", field + " is " + BadRecord.quote(text) + ", not true or false");
  }

  /** A finite number. */
  public double number(int cell, String field, boolean decimalComma) {
    byte[] bytes = sources[cell];
    boolean negative = has(cell) && bytes[starts[cell]] == '-';
    long whole = 0;
    long divisor = 0;
    int digits = 0;
    for (int at = starts[cell] + (negative ? 1 : 0); at < ends[cell]; at++) {
      if (Bytes.isDigit(bytes[at]) && ++digits <= EXACT_DIGITS) {
        whole = whole * 10 + bytes[at] - '0';
        divisor *= 10;
      } else if (divisor == 0 && (bytes[at] == '.' || (decimalComma && bytes[at] == ','))) {
        divisor = 1;
      } else {
        return anyNumber(text(cell), field, decimalComma);
      }
    }
    return digits == 0
        ? anyNumber(text(cell), field, decimalComma)
        : (double) (negative ? -whole : whole) / Math.max(divisor, 1);
  }

  private static double anyNumber(String text, String field, boolean decimalComma) {
    String plain = (decimalComma ? text.replace(',', '.') : text).replace('\u2212', '-');
    double value = NUMBER.matcher(plain).matches() ? Double.parseDouble(plain) : Double.NaN;
    if (!Double.isFinite(value)) {
      String advice = text.matches("-?\\d.*[.,\\h].*") ? "; write it as 1234.5" : "";
      throw new BadRecord("bad number", field + " is " + BadRecord.quote(text) + advice);
    }
    return value;
  }
}
