package io.touchline.sessions;

import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/** What some seconds of one tag's day began or changed. */
@Internal
public record Summary(
    List<Session> sessions,
    List<PlayedPeriod> periods,
    List<Effort> efforts,
    List<HeatMap> heatMaps) {

  Summary() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }
}
