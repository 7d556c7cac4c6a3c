package io.touchline.cli;

import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.touchline.dashboard.metrics.Metric;
import io.touchline.dashboard.metrics.Scrape;
import io.touchline.stores.access.Outage;
import io.touchline.stores.access.ServerKind;
import io.touchline.stores.read.RunTally;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the health of a live run in this JVM to Prometheus. */
record MetricsServer(Supplier<List<RunTally>> tallies, Supplier<Optional<Instant>> checkpoint) {
  private static final Pattern ADDRESS = Pattern.compile("(?:(.+):)?(\\d{1,5})");

  /** Serves until the result is closed; without an address, serves nothing. */
  Closeable start(@Nullable String address) throws IOException {
    if (address == null) {
      return () -> {};
    }
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IllegalArgumentException("--metrics=" + address + " is not PORT or HOST:PORT");
    }
    try {
      return HTTPServer.builder()
          .hostname(Objects.requireNonNullElse(parts.group(1), "127.0.0.1"))
          .port(Integer.parseInt(parts.group(2)))
          .registry(metrics())
          .buildAndStart();
    } catch (IOException e) {
      throw new IOException("Cannot listen on --metrics=" + address + ": " + e.getMessage(), e);
    }
  }

  private PrometheusRegistry metrics() {
    PrometheusRegistry registry = new PrometheusRegistry();
    MultiCollector all = () -> scrape().snapshots();
    registry.register(all);
    return registry;
  }

  private Scrape scrape() {
    Scrape scrape = new Scrape(Instant.now());
    for (RunTally tally : tallies.get()) {
      scrape.add(tally);
      if (tally.progress() != null) {
        scrape.addAge(Metric.LAG, tally.progress().arrivalMillis(), tally.stream());
      }
    }
    checkpoint.get().ifPresent(at -> scrape.addAge(Metric.CHECKPOINT_AGE, at.toEpochMilli()));
    for (ServerKind kind : ServerKind.values()) {
      long errors = Outage.errorCounts().getOrDefault(kind, 0L);
      scrape.add(Metric.STORE_ERRORS, (double) errors, kind.name().toLowerCase(Locale.ROOT));
    }
    return scrape;
  }
}
