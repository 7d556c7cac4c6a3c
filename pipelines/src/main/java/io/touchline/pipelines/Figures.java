package io.touchline.pipelines;

import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.values.PCollection;

/**
 * All that the graph works out, as each sink gets it.
 *
 * @param settings what shaped the figures, by the option's name, as text, numbers or lists of them;
 *     never a password
 * @param raw each given stream's input, before parsing
 * @param measures the tables worked out from frames; none if there are no frames
 * @param tallies shares to be summed
 */
@Internal
public record Figures(
    ZoneId zone,
    Map<String, Object> settings,
    Map<StreamName, PCollection<RawRecord>> raw,
    List<Rows<?>> measures,
    PCollection<Rejected> rejected,
    PCollection<Tally> tallies) {

  public boolean live() {
    return tallies.isBounded() == PCollection.IsBounded.UNBOUNDED;
  }
}
