package io.touchline.frames;

import io.touchline.coding.TextDictionary;
import io.touchline.intake.Limits;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.text.Bytes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups frames into blocks of one tag each, and counts what it read. Not thread-safe. */
public final class BlockBuilder {
  /** Enough for blocks of hundreds of frames from hundreds of tags, in about 10 MB. */
  private static final int FRAMES_BEFORE_PACKING = 1 << 16;

  private record BufferKey(String tag, FrameRoute route) {}

  private final ZoneId zone;
  private final Set<String> ignoredTags;
  private final TagClock clock;
  private final Map<BufferKey, TagBuffer> buffers = new LinkedHashMap<>();
  private final QuickScan scan = new QuickScan();

  // Find a line's buffer by the bytes of its first four fields, without making a string of them.
  private final List<TagBuffer> buffersByIds = new ArrayList<>();
  private TextDictionary ids = new TextDictionary();

  private List<FrameBlock> blocks = new ArrayList<>();
  private String origin = "";
  private int bufferedFrames;
  private long read;
  private long ignored;
  private long rejected;

  public BlockBuilder(ZoneId zone, Set<String> ignoredTags) {
    this.zone = zone;
    this.ignoredTags = ignoredTags;
    this.clock = new TagClock(zone);
  }

  /** Takes frame lines. Blank lines are no records. */
  public void addLines(RawRecord raw, long arrivalMillis, Consumer<Rejected> refusals) {
    if (raw.cut()) {
      reject("too long: a line or message passed the size limit", raw, refusals);
      return;
    }
    if (!raw.origin().equals(origin)) {
      origin = raw.origin();
      forgetIds();
    }
    // The scan needs a newline and spare bytes after a line, so the last lines are read in a copy.
    byte[] payload = raw.payload();
    int inPlace = Math.max(0, payload.length - QuickScan.SPARE);
    while (inPlace > 0 && payload[inPlace - 1] != '\n') {
      inPlace--;
    }
    for (int from = 0; from < inPlace; from++) {
      from = addLine(raw, payload, from, arrivalMillis, refusals);
    }
    byte[] last = Arrays.copyOfRange(payload, inPlace, payload.length + 1 + QuickScan.SPARE);
    last[payload.length - inPlace] = '\n';
    for (int from = 0; from < payload.length - inPlace; from++) {
      from = addLine(raw, last, from, arrivalMillis, refusals);
    }
  }

  /** Returns where the line ends. */
  private int addLine(
      RawRecord raw, byte[] bytes, int from, long arrivalMillis, Consumer<Rejected> refusals) {
    int endOfIds = QuickScan.endOfIds(bytes, from);
    int known = endOfIds < 0 ? -1 : ids.find(0, bytes, from, endOfIds);
    int end = known < 0 ? QuickScan.GAVE_UP : scan.read(bytes, endOfIds);
    String reason;
    if (end >= 0 && end - from <= Limits.RECORD_BYTES) {
      reason = addNumbers(buffersByIds.get(known), scan.numbers, arrivalMillis);
    } else {
      end = Bytes.indexOf(bytes, from, bytes.length, '\n');
      reason = parseSlowly(bytes, from, end, arrivalMillis);
    }
    if (reason != null) {
      reject(reason, raw.withRecord(bytes, from, end), refusals);
    }
    return end;
  }

  /** Adds a frame that another reader made; {@code from} names its file, topic or queue. */
  public void add(Frame frame, String from, long arrivalMillis, Consumer<Rejected> refusals) {
    TagBuffer buffer = buffer(frame.tag(), FrameRoute.direct(from, zone.getId(), frame));
    String reason = buffer.ignored ? null : FrameRanges.reasonToReject(frame);
    if (reason != null) {
      reject(reason, RawRecord.of(from, frame.toString()), refusals);
    } else if (buffer.ignored) {
      read++;
      ignored++;
    } else {
      Frames table = buffer.tableFor(frame.timeMillis());
      table.add(frame);
      table.setArrivalMillis(table.size() - 1, arrivalMillis);
      countAdded();
    }
  }

  /** Accounts for records that were left out before they were parsed. */
  void ignore(int records) {
    read += records;
    ignored += records;
  }

  /** Accounts for a record that another reader refused. */
  public void reject(String reason, RawRecord raw, Consumer<Rejected> refusals) {
    read++;
    rejected++;
    refusals.accept(new Rejected(StreamName.FRAMES, reason, raw));
  }

  /**
   * Returns the blocks packed so far. The newest frames are kept back until their block is full.
   */
  public List<FrameBlock> takeFullBlocks() {
    List<FrameBlock> taken = blocks;
    blocks = new ArrayList<>();
    return taken;
  }

  /** Packs the frames that were kept back too, and returns every block not yet taken. */
  public List<FrameBlock> takeAllBlocks() {
    pack();
    return takeFullBlocks();
  }

  /** What was read, ignored and rejected since this was last asked. */
  public Tally takeTally() {
    Tally tally = new Tally(StreamName.FRAMES, read, 0, 0, ignored, rejected);
    read = 0;
    ignored = 0;
    rejected = 0;
    return tally;
  }

  /** Adds a tag's first line, or one that the quick scan gave up on; returns why not, or null. */
  private @Nullable String parseSlowly(byte[] bytes, int from, int to, long arrivalMillis) {
    if (to - from > Limits.RECORD_BYTES) {
      return "too long: a line passed the size limit";
    }
    List<String> fields = FrameLine.split(bytes, from, to);
    if (fields.isEmpty()) {
      return null;
    }
    long[] numbers = new long[FrameLine.DECIMALS.length];
    try {
      FrameLine.read(fields, numbers);
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
    FrameRoute route =
        new FrameRoute(origin, zone.getId(), fields.get(0), fields.get(1), fields.get(2));
    TagBuffer buffer = buffer(fields.get(3), route);
    if (ids.idOf(0, bytes, from, QuickScan.endOfIds(bytes, from)) == buffersByIds.size()) {
      buffersByIds.add(buffer);
    }
    return addNumbers(buffer, numbers, arrivalMillis);
  }

  /** Adds the frame that has these fields after its ids; returns why not, or null. */
  private @Nullable String addNumbers(TagBuffer buffer, long[] numbers, long arrivalMillis) {
    if (buffer.ignored) {
      read++;
      ignored++;
      return null;
    }
    long serverMicros =
        numbers[FrameLine.SERVER_SECONDS] * 1_000_000 + numbers[FrameLine.SERVER_MICROS];
    long millis = clock.millis(numbers, serverMicros / 1000);
    String reason = FrameRanges.reasonToRejectTimes(millis, serverMicros);
    if (reason == null) {
      buffer.tableFor(millis).add(millis, serverMicros, numbers, FrameLine.READINGS, arrivalMillis);
      countAdded();
    }
    return reason;
  }

  private TagBuffer buffer(String tag, FrameRoute route) {
    if (buffers.size() >= FRAMES_BEFORE_PACKING) {
      pack();
    }
    return buffers.computeIfAbsent(
        new BufferKey(tag, route), id -> new TagBuffer(tag, route, ignoredTags.contains(tag)));
  }

  private void countAdded() {
    read++;
    if (++bufferedFrames == FRAMES_BEFORE_PACKING) {
      pack();
    }
  }

  private void pack() {
    // A tag without a buffer has its next line parsed slowly, so buffers go only if there are many.
    boolean crowded = buffers.size() >= FRAMES_BEFORE_PACKING / 16;
    for (TagBuffer buffer : buffers.values()) {
      buffer.drainTo(blocks, zone);
    }
    if (crowded) {
      buffers.clear();
      forgetIds();
    }
    bufferedFrames = 0;
  }

  private void forgetIds() {
    ids = new TextDictionary();
    buffersByIds.clear();
  }
}
