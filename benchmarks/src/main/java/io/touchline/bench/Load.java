package io.touchline.bench;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends each frame when its server time comes, and an app event every millisecond: of five, three
 * views, a search and a call. One search in four is a probe, by a user who makes no other.
 */
final class Load implements Closeable {
  private final BufferedReader lines;
  private final Topic frames;
  private final Topic events;
  private final Random random = new Random(1);
  private @Nullable String nextFrame;
  private long nextEventMillis;

  Load(Path frameFile, Topic frames, Topic events, long startMillis) throws IOException {
    this.lines = Files.newBufferedReader(frameFile);
    this.frames = frames;
    this.events = events;
    nextFrame = lines.readLine();
    nextEventMillis = startMillis;
  }

  /**
   * @param probed is told each probe's user and when it was due, so that a late sender adds to the
   *     latency and hides none
   */
  void sendDue(BiConsumer<String, Long> probed) throws IOException {
    long now = System.currentTimeMillis();
    for (;
        nextFrame != null && FrameText.serverMillis(nextFrame) <= now;
        nextFrame = lines.readLine()) {
      frames.send(FrameText.tag(nextFrame), now, nextFrame);
    }
    for (; nextEventMillis <= now; nextEventMillis++) {
      boolean probe = nextEventMillis % 20 == 0;
      String user = probe ? "probe" + nextEventMillis : "u" + skewed(200_000);
      events.send(user, now, event(user));
      if (probe) {
        probed.accept(user, nextEventMillis);
      }
    }
  }

  static String search(String user, String query) {
    return "{\"type\":\"search\",\"userKey\":\"" + user + "\",\"query\":\"" + query + "\"}";
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  private String event(String user) {
    return switch ((int) (nextEventMillis % 5)) {
      case 0 -> search(user, "query " + skewed(1000));
      case 1 ->
          "{\"type\":\"call\",\"counter\":\"api"
              + skewed(10)
              + "\",\"id\":\""
              + nextEventMillis
              + "\"}";
      default ->
          "{\"type\":\"view\",\"userKey\":\""
              + user
              + "\",\"cityCode\":\"c"
              + skewed(10)
              + "\",\"topicId\":\"t"
              + skewed(1000)
              + "\"}";
    };
  }

  /** From 1 to the count, each about as often as one over itself. */
  private int skewed(int count) {
    return (int) Math.pow(count + 1, random.nextDouble());
  }
}
