package io.touchline.frames;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One tag on one link, with the frames gathered from it since blocks were last made. */
final class Sender {
  private final String tag;
  private final Link link;
  private final boolean ignored;
  private final Map<Long, Frames> bySpan = new LinkedHashMap<>();

  private Frames latest = new Frames();
  private long latestFromMillis;
  private long latestToMillis;

  Sender(String tag, Link link, boolean ignored) {
    this.tag = tag;
    this.link = link;
    this.ignored = ignored;
  }

  boolean isIgnored() {
    return ignored;
  }

  /** The table that a frame of this time belongs in; the caller adds the frame. */
  Frames tableFor(long millis) {
    if (millis < latestFromMillis || millis >= latestToMillis) {
      long span = Math.floorDiv(millis, FrameBlock.SPAN_MILLIS);
      latest = bySpan.computeIfAbsent(span, s -> bySpan.isEmpty() ? latest : new Frames());
      latestFromMillis = span * FrameBlock.SPAN_MILLIS;
      latestToMillis = latestFromMillis + FrameBlock.SPAN_MILLIS;
    }
    return latest;
  }

  void drainTo(List<FrameBlock> blocks, ZoneId zone) {
    bySpan.values().forEach(frames -> blocks.add(FrameBlock.of(tag, link, zone, frames)));
    // While the tag sends, its table is kept: the next block is likely to be of the same size.
    if (bySpan.isEmpty()) {
      latest = new Frames(0);
    }
    latest.removeFirst(latest.size());
    bySpan.clear();
    latestToMillis = latestFromMillis;
  }
}
