package io.touchline.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import java.util.Arrays;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * Input as it came, not yet parsed: a message, or a run of whole records from a file.
 *
 * @param origin the file, topic or queue; never holds a password
 * @param arrivalMillis when a message arrived; null for a file's records
 * @param messageId the id that the producer gave the message, if any
 * @param csvHeader the header line, if the payload is CSV rows
 * @param payload one or more records; nobody may change the array
 * @param cut whether the payload is only the start of a record that passed the size limit
 * @param gap set where this stands for messages that are gone; it then has no payload
 * @param dateOrder how its file writes dates such as 01/03/2025, if the file shows that
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record RawRecord(
    String origin,
    @Nullable Long arrivalMillis,
    @Nullable String messageId,
    @Nullable String csvHeader,
    byte[] payload,
    boolean cut,
    @Nullable Gap gap,
    @Nullable DateOrder dateOrder) {

  /** Input that is there. */
  public RawRecord(
      String origin,
      @Nullable Long arrivalMillis,
      @Nullable String messageId,
      @Nullable String csvHeader,
      byte[] payload,
      boolean cut) {
    this(origin, arrivalMillis, messageId, csvHeader, payload, cut, null, null);
  }

  /** Word of messages that are gone. A parser turns it into a {@link Notice}. */
  public static RawRecord missing(String origin, long arrivalMillis, Gap gap) {
    return new RawRecord(origin, arrivalMillis, null, null, new byte[0], false, gap, null);
  }

  /** Lines of frames or of JSON. */
  public static RawRecord of(String origin, String text) {
    return new RawRecord(origin, null, null, null, text.getBytes(UTF_8), false);
  }

  /** A message from a topic or a queue. Of one past the size limit, only the start is kept. */
  public static RawRecord message(
      String origin, long arrivalMillis, @Nullable String messageId, byte[] body) {
    RawRecord message = new RawRecord(origin, arrivalMillis, messageId, null, body, false);
    return body.length > Limits.MESSAGE_BYTES ? message.cutAt(body, 0) : message;
  }

  /** The same source with other bytes, such as one line of this payload. */
  public RawRecord withPayload(byte[] other) {
    return new RawRecord(origin, arrivalMillis, messageId, csvHeader, other, cut, null, dateOrder);
  }

  public RawRecord withOrigin(String other) {
    return new RawRecord(other, arrivalMillis, messageId, csvHeader, payload, cut, gap, dateOrder);
  }

  public RawRecord withMessageId(@Nullable String id) {
    return new RawRecord(origin, arrivalMillis, id, csvHeader, payload, cut, gap, dateOrder);
  }

  public RawRecord withCsvHeader(String header) {
    return new RawRecord(origin, arrivalMillis, messageId, header, payload, cut, gap, dateOrder);
  }

  public RawRecord withDateOrder(@Nullable DateOrder order) {
    return new RawRecord(origin, arrivalMillis, messageId, csvHeader, payload, cut, gap, order);
  }

  /** The same source with one record of a payload: without its line ending, or cut if too long. */
  public RawRecord withRecord(byte[] bytes, int from, int to) {
    int end = to > from && bytes[to - 1] == '\r' ? to - 1 : to;
    return to - from > Limits.RECORD_BYTES
        ? cutAt(bytes, from)
        : withPayload(Arrays.copyOfRange(bytes, from, end));
  }

  /** The same source with only the start of the overlong record that begins at {@code from}. */
  public RawRecord cutAt(byte[] bytes, int from) {
    byte[] start =
        Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + Limits.KEPT_BYTES));
    return new RawRecord(origin, arrivalMillis, messageId, csvHeader, start, true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RawRecord that && Arrays.deepEquals(parts(), that.parts());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(parts());
  }

  /** Where it is from, and the start of its text. */
  @Override
  public String toString() {
    String start = new String(payload, 0, Math.min(payload.length, Limits.KEPT_BYTES), UTF_8);
    return "RawRecord[origin=%s, %d bytes: %s]"
        .formatted(origin, payload.length, BadRecord.quote(start));
  }

  private @Nullable Object[] parts() {
    return new Object[] {origin, arrivalMillis, messageId, csvHeader, payload, cut, gap, dateOrder};
  }
}
