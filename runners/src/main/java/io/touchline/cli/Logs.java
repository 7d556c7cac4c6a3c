package io.touchline.cli;

import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps the libraries' logs out of the terminal unless they are asked for. */
final class Logs {
  private Logs() {}

  /** Must come before the first logger is made. A system property that is already set wins. */
  static void setUp(boolean verbose) {
    Map.of(
            "defaultLogLevel",
            verbose ? "info" : "off",
            "log.io.touchline",
            "info",
            "showDateTime",
            "true",
            "dateTimeFormat",
            "yyyy-MM-dd'T'HH:mm:ssXXX",
            "showThreadName",
            String.valueOf(verbose),
            "showLogName",
            String.valueOf(verbose))
        .forEach(
            (name, value) ->
                System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value));
    Logger.getLogger("").setLevel(verbose ? Level.INFO : Level.OFF);
  }
}
