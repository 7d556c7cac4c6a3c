package io.touchline.pipelines.sieve;

import io.touchline.club.ClubSource;
import io.touchline.events.ParseEvents;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.options.Parsers;
import io.touchline.trackers.FrameSettings;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;

/**
 * What it takes to tell whose a raw record is.
 *
 * @param events for each stream of events
 * @param club has the roster
 */
public record SieveSettings(
    Map<StreamName, ParseEvents> events, FrameSettings frames, ClubSource club)
    implements Serializable {

  public static SieveSettings of(Parsers parsers, ClubSource club) {
    Map<StreamName, ParseEvents> events = new EnumMap<>(StreamName.class);
    for (StreamName stream : EnumSet.complementOf(EnumSet.of(StreamName.FRAMES))) {
      events.put(stream, parsers.events(stream));
    }
    return new SieveSettings(events, parsers.frameSettings(), club);
  }
}
