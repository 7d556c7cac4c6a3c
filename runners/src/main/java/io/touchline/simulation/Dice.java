package io.touchline.simulation;

import java.util.SplittableRandom;

/** Seeded chance. Each part of a simulation has dice of its own, so that none disturbs another. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed, String purpose, long... numbers) {
    long mixed = scramble(seed) + purpose.hashCode();
    for (long number : numbers) {
      mixed = scramble(mixed) + number;
    }
    random = new SplittableRandom(scramble(mixed));
  }

  /** A number that looks random, and is always the same for the same input. */
  static long scramble(long number) {
    return new SplittableRandom(number).nextLong();
  }

  /** From 0 up to, not including, 1. */
  double share() {
    return random.nextDouble();
  }

  double between(double least, double most) {
    return least + (most - least) * share();
  }

  boolean chance(double probability) {
    return share() < probability;
  }

  /** Bell-shaped, with mean 0 and standard deviation 1: the sum of four even draws. */
  double noise() {
    long bits = random.nextLong();
    int sum = (short) bits + (short) (bits >> 16) + (short) (bits >> 32) + (short) (bits >> 48);
    return (sum + 2) * (1 / 37_837.2);
  }
}
