package io.touchline.intake;

import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A raw record after some people were taken out of it.
 *
 * @param rest null if nothing is left
 * @param removed how many of its records went
 * @param changed how many others lost a mention of them
 */
@Internal
public record Sifted(@Nullable RawRecord rest, int removed, int changed) {
  public static Sifted untouched(RawRecord raw) {
    return new Sifted(raw, 0, 0);
  }

  public int traces() {
    return removed + changed;
  }
}
