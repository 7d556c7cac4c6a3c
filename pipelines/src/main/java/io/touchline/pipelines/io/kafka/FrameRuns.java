package io.touchline.pipelines.io.kafka;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;

/**
 * Joins a partition's messages of frames into runs of lines before Beam sees them, since an element
 * costs several times what parsing a frame does. A frame's arrival is rounded down to {@link
 * #GRAIN_MILLIS} and a run stays within one such interval, so no arrival depends on where runs are
 * cut.
 *
 * <p>A frame that is rejected from a run has no message id in its envelope.
 */
final class FrameRuns {
  static final long GRAIN_MILLIS = 20;

  private static final int RUN_BYTES = 256 << 10;
  private static final int SHORT_MESSAGE_BYTES = 4096;

  private FrameRuns() {}

  /** A run has the first message's timestamp, the last one's offset, and no headers. */
  static List<ConsumerRecord<byte[], byte[]>> join(List<ConsumerRecord<byte[], byte[]>> messages) {
    List<ConsumerRecord<byte[], byte[]>> runs = new ArrayList<>();
    for (int from = 0, to; from < messages.size(); from = to) {
      ConsumerRecord<byte[], byte[]> first = messages.get(from);
      long grain = first.timestamp() / GRAIN_MILLIS;
      int bytes = 0;
      for (to = from; to < messages.size() && bytes < RUN_BYTES; to++) {
        ConsumerRecord<byte[], byte[]> next = messages.get(to);
        if (!mayBeFrames(next) || next.timestamp() / GRAIN_MILLIS > grain) {
          break;
        }
        bytes += lineBytes(next.value());
      }
      to = Math.max(to, from + 1);
      runs.add(to == from + 1 ? first : run(messages.subList(from, to), bytes));
    }
    return runs;
  }

  /** What is plainly no frame stays a message of its own, to be rejected whole and with its id. */
  private static boolean mayBeFrames(ConsumerRecord<byte[], byte[]> message) {
    byte[] body = message.value();
    return message.timestamp() >= 0
        && body != null
        && body.length > 0
        && body.length <= SHORT_MESSAGE_BYTES
        && body[0] >= '0'
        && body[0] <= '9';
  }

  private static int lineBytes(byte[] body) {
    return body[body.length - 1] == '\n' ? body.length : body.length + 1;
  }

  private static ConsumerRecord<byte[], byte[]> run(
      List<ConsumerRecord<byte[], byte[]>> messages, int bytes) {
    byte[] lines = new byte[bytes];
    int at = 0;
    for (ConsumerRecord<byte[], byte[]> message : messages) {
      byte[] body = message.value();
      System.arraycopy(body, 0, lines, at, body.length);
      at += lineBytes(body);
      lines[at - 1] = '\n';
    }
    ConsumerRecord<byte[], byte[]> first = messages.get(0);
    return new ConsumerRecord<>(
        first.topic(),
        first.partition(),
        messages.get(messages.size() - 1).offset(),
        first.timestamp(),
        first.timestampType(),
        ConsumerRecord.NULL_SIZE,
        bytes,
        null,
        lines,
        new RecordHeaders(),
        Optional.empty());
  }
}
