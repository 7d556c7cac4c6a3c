package io.touchline.measures;

/**
 * Which of two values under one key is the newer. It comes from the data, so a live run's last
 * revision equals a replay's.
 *
 * @param latestMillis the tag's clock in the latest frame that could bear on the value
 * @param inputs how much the value holds; settles a tie
 */
public record Revision(long latestMillis, long inputs) implements Comparable<Revision> {
  @Override
  public int compareTo(Revision other) {
    int byTime = Long.compare(latestMillis, other.latestMillis);
    return byTime != 0 ? byTime : Long.compare(inputs, other.inputs);
  }

  public boolean isAfter(Revision other) {
    return compareTo(other) > 0;
  }
}
