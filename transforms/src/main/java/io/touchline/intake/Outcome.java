package io.touchline.intake;

import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.values.PCollection;

/**
 * What a transform made of its input: values, the records it refused, and its share of the tally.
 */
public final class Outcome<T> extends Outputs {
  private final PCollection<T> values;
  private final PCollection<Rejected> rejected;
  private final PCollection<Tally> tallies;

  @Internal
  public Outcome(
      PCollection<T> values, PCollection<Rejected> rejected, PCollection<Tally> tallies) {
    super(values, rejected, tallies);
    this.values = values;
    this.rejected = rejected;
    this.tallies = tallies;
  }

  public PCollection<T> values() {
    return values;
  }

  public PCollection<Rejected> rejected() {
    return rejected;
  }

  /** Shares to be summed, never running totals. */
  public PCollection<Tally> tallies() {
    return tallies;
  }
}
