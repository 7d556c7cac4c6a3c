package io.touchline.pipelines.graph;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.sieve.ForgetWatch;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sink must know of the run that it belongs to.
 *
 * @param live whether the sources go on for ever, so that figures come as revisions
 * @param zone of days, and of times as they are written
 * @param streams those that have a source
 * @param byOption what shapes the figures, by the option's name, as text, numbers or lists of them;
 *     never a password
 * @param startedMillis when the job was put together, in Unix milliseconds
 * @param season the part of a season that the job works out; null for any other run
 * @param forgotten the people whom it must not write
 */
public record RunSettings(
    boolean live,
    ZoneId zone,
    Set<StreamName> streams,
    Map<String, Object> byOption,
    long startedMillis,
    RejectionLimit maxRejected,
    @Nullable Scope season,
    ForgetWatch forgotten)
    implements Serializable {
  /** Among the settings, as true, only if the option is given. */
  public static final String ALL_CITIES = "allCities";

  /** Among the settings, as the digest of its entries, only if the option is given. */
  public static final String BLOCKLIST = "blocklist";

  /** Those of a run that is not a season's. */
  public RunSettings(
      boolean live,
      ZoneId zone,
      Set<StreamName> streams,
      Map<String, Object> byOption,
      long startedMillis,
      RejectionLimit maxRejected) {
    this(live, zone, streams, byOption, startedMillis, maxRejected, null, new ForgetWatch());
  }

  /** How many places a list has. The rankings among the figures may have spare ones after them. */
  public int topN() {
    return (Integer) byOption.getOrDefault("topN", Integer.MAX_VALUE);
  }

  /** The streams that have a tally: mixed events count under their kinds as well. */
  public List<StreamName> talliedStreams() {
    boolean mixed = streams.contains(StreamName.APP_EVENTS);
    return Stream.of(StreamName.values())
        .filter(stream -> streams.contains(stream) || (mixed && stream != StreamName.FRAMES))
        .toList();
  }
}
