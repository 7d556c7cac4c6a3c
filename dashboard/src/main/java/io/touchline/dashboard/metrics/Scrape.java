package io.touchline.dashboard.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.touchline.stores.read.RunTally;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The metrics' values at one moment, gathered for Prometheus's library to print. */
public final class Scrape {
  private final Map<Metric, Map<Labels, Double>> values = new EnumMap<>(Metric.class);
  private final Instant now;

  public Scrape(Instant now) {
    this.now = now;
  }

  /** NaN, which is a value that was not measured, is left out. */
  public void add(Metric metric, double value, String... labels) {
    if (!Double.isNaN(value)) {
      values
          .computeIfAbsent(metric, first -> new HashMap<>())
          .put(Labels.of(metric.labels(), labels), value);
    }
  }

  /** Adds the seconds since a time in Unix milliseconds, unless that is 0, for unknown. */
  public void addAge(Metric metric, long sinceMillis, String... labels) {
    if (sinceMillis > 0) {
      add(metric, Math.max(0, now.toEpochMilli() - sinceMillis) / 1000.0, labels);
    }
  }

  public void add(RunTally tally) {
    tally.counts().forEach((outcome, n) -> add(Metric.RECORDS, n, tally.stream(), outcome));
    add(Metric.PENDING, (double) tally.pending(), tally.stream());
    add(Metric.LOST, (double) tally.lost(), tally.stream());
  }

  public MetricSnapshots snapshots() {
    MetricSnapshots.Builder all = MetricSnapshots.builder();
    values.forEach((metric, points) -> all.metricSnapshot(snapshot(metric, points)));
    return all.build();
  }

  private static MetricSnapshot snapshot(Metric metric, Map<Labels, Double> points) {
    String name = metric.fullName().replaceFirst("_total$", ""); // The library adds it again.
    if (name.equals(metric.fullName())) {
      GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(metric.help);
      points.forEach(
          (labels, value) ->
              gauge.dataPoint(
                  GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
      return gauge.build();
    }
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(metric.help);
    points.forEach(
        (labels, value) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
    return counter.build();
  }
}
