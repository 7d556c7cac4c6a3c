package io.touchline.stores.read;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the run behind a store went, or is going.
 *
 * @param live whether the figures come from a live run, and so may change
 * @param updated when a live run last wrote; null for a replay
 * @param settings what shaped the figures, by the option's name; {@code timeZone} among them
 * @param losses of every run that the store knows, also where its tallies are not shown
 */
public record Health(
    boolean live,
    @Nullable Instant updated,
    List<RunTally> tallies,
    Map<String, Object> settings,
    List<Loss> losses) {
  /** With the losses of these tallies. */
  public Health(
      boolean live,
      @Nullable Instant updated,
      List<RunTally> tallies,
      Map<String, Object> settings) {
    this(live, updated, tallies, settings, lossesOf(tallies));
  }

  public static List<Loss> lossesOf(List<RunTally> tallies) {
    return tallies.stream().flatMap(tally -> tally.incomplete().stream()).toList();
  }

  /** The zone of the results' days; UTC if the settings name none. */
  public ZoneId zone() {
    return ZoneId.of(settings.getOrDefault("timeZone", "UTC").toString());
  }

  int setting(String option, int otherwise) {
    return Integer.parseInt(settings.getOrDefault(option, otherwise).toString());
  }
}
