package io.touchline.dashboard.metrics;

import io.touchline.stores.read.CallTotals;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the metrics from the results alone, so they serve a job wherever it runs. One thread. */
final class StoreMetrics {
  static final int MOST_COUNTERS = 200;
  static final int MOST_FIELDS = 100;
  static final int MOST_TAGS = 1000;

  /** Faster than the fixes of a tag at rest wander. */
  private static final double MOVING_MPS = 1;

  private static final Duration STILL_SENDING = Duration.ofMinutes(1);

  private final Results results;
  private final TagWatch watch = new TagWatch();

  StoreMetrics(Results results) {
    this.results = results;
  }

  /**
   * Reads them all.
   *
   * @param named the counters to give; none for those that the store has
   */
  Scrape read(List<String> named, Instant now) {
    Scrape scrape = new Scrape(now);
    Health health = results.health();
    health.tallies().forEach(scrape::add);
    addCalls(scrape, named, health, now);
    addTags(scrape, lastFrame(health).orElse(now), now);
    for (RunTally tally : health.tallies()) {
      // That of appEvents counts only events of no known type, so a sound job may never write it.
      if (tally.progress() != null && !tally.stream().equals("appEvents")) {
        // In place of an age by the data's own time, which a wrong clock would falsify.
        scrape.addAge(Metric.DATA_AGE, tally.progress().arrivalMillis(), tally.stream());
        scrape.addAge(Metric.HEARTBEAT_AGE, tally.progress().aliveMillis(), tally.stream());
      }
    }
    return scrape;
  }

  private void addCalls(Scrape scrape, List<String> named, Health health, Instant now) {
    List<String> all =
        named.isEmpty() ? results.counters(Paging.first(Paging.MOST)).items() : named;
    List<String> counters = first(MOST_COUNTERS, all, "counter", scrape);
    for (String counter : counters) {
      CallTotals totals = results.callTotals(counter, LocalDate.ofInstant(now, health.zone()));
      scrape.add(Metric.CALLS, (double) totals.day(), counter, "day");
      if (totals.month() != null) {
        scrape.add(Metric.CALLS, totals.month(), counter, "month");
      }
    }
    if (!health.live()) {
      counters.stream()
          .flatMap(counter -> results.lastCount(counter).stream())
          .max(Comparator.naturalOrder())
          .ifPresent(last -> scrape.addAge(Metric.DATA_AGE, last.toEpochMilli(), "calls"));
    }
  }

  private void addTags(Scrape scrape, Instant lastFrame, Instant now) {
    List<Row> rows =
        first(MOST_FIELDS, results.fields(Paging.first(Paging.MOST)).items(), "field", scrape)
            .stream()
            .flatMap(field -> results.latest(field).stream())
            .toList();
    List<TagWatch.Heard> tags = first(MOST_TAGS, watch.look(rows, lastFrame, now), "tag", scrape);
    Map<String, Integer> moving = new HashMap<>();
    for (TagWatch.Heard tag : tags) {
      Row row = tag.row();
      String field = row.text("field");
      scrape.add(Metric.BATTERY, row.number("battery"), field, row.text("tag"));
      scrape.addAge(Metric.SILENCE, tag.at().toEpochMilli(), field, row.text("tag"));
      boolean moves = row.number("speed_mps") >= MOVING_MPS || row.number("steps") > 0;
      moving.merge(
          field, moves && tag.at().isAfter(now.minus(STILL_SENDING)) ? 1 : 0, Integer::sum);
    }
    moving.forEach((field, count) -> scrape.add(Metric.MOVING, count, field));
    if (!tags.isEmpty()) {
      scrape.addAge(Metric.DATA_AGE, tags.get(0).at().toEpochMilli(), "frames");
    }
  }

  /** When a live job's newest frame arrived. */
  private static Optional<Instant> lastFrame(Health health) {
    return health.tallies().stream()
        .filter(tally -> tally.stream().equals("frames"))
        .findFirst()
        .map(RunTally::progress)
        .filter(progress -> progress.arrivalMillis() > 0)
        .map(progress -> Instant.ofEpochMilli(progress.arrivalMillis()));
  }

  private static <T> List<T> first(int most, List<T> all, String label, Scrape scrape) {
    scrape.add(Metric.LEFT_OUT, Math.max(0, all.size() - most), label);
    return all.subList(0, Math.min(most, all.size()));
  }
}
