package io.touchline.shards;

import io.touchline.coding.RecordCoder;
import io.touchline.intake.StreamName;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.DefaultCoder;

/** The times of a stream's first and last event, as Unix milliseconds. */
@Internal
@DefaultCoder(RecordCoder.class)
public record Span(StreamName stream, long firstMillis, long lastMillis) {
  public Span union(Span other) {
    return new Span(
        stream, Math.min(firstMillis, other.firstMillis), Math.max(lastMillis, other.lastMillis));
  }
}
