package io.touchline.simulation;

/** A class of its own, since the settings' defaults would otherwise wait for one another. */
final class Ranges {
  private Ranges() {}

  static void requireWithin(String option, long value, long least, long most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          option + "=" + value + " is out of range; give " + least + " to " + most);
    }
  }
}
