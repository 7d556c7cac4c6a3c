package io.touchline.intake;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded near misses of good input, which reach deeper into a parser than noise does. */
public final class Mutations {
  private static final String ALPHABET = "0123456789 \t-+:./,;\"'\\{}[]eETZdms_é\u0000\u00a0";

  private Mutations() {}

  public static Stream<String> of(int count, List<String> samples) {
    Random random = new Random(count);
    return Stream.generate(() -> mutate(samples.get(random.nextInt(samples.size())), random))
        .limit(count);
  }

  private static String mutate(String sample, Random random) {
    StringBuilder text = new StringBuilder(sample);
    for (int edits = random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      char other = ALPHABET.charAt(random.nextInt(ALPHABET.length()));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1 -> text.insert(at, String.valueOf(other).repeat(random.nextInt(30)));
        case 2, 3 -> text.deleteCharAt(at);
        case 4, 5 -> text.insert(at, other);
        default -> text.setCharAt(at, other);
      }
    }
    return text.toString();
  }
}
