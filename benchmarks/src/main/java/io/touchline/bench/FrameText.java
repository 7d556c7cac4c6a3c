package io.touchline.bench;

/** What a feeder needs from a simulated frame line. */
final class FrameText {
  private FrameText() {}

  static String tag(String line) {
    return line.split(" ", 5)[3];
  }

  static long serverMillis(String line) {
    int micros = line.lastIndexOf(' ') + 1;
    int seconds = line.lastIndexOf(' ', micros - 2) + 1;
    return 1000 * Long.parseLong(line, seconds, micros - 1, 10)
        + Long.parseLong(line, micros, line.length(), 10) / 1000;
  }
}
