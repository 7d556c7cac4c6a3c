package io.touchline.dashboard.metrics;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves /healthz and /metrics. */
public final class MonitoringApi {
  private final Reused<Results, Boolean> readable =
      new Reused<>(Duration.ofSeconds(1), MonitoringApi::isReadable);
  private final Reused<List<String>, MetricSnapshots> metrics;
  private final Results results;

  private MonitoringApi(Results results) {
    this.results = results;
    StoreMetrics store = new StoreMetrics(results);
    metrics =
        new Reused<>(
            Duration.ofSeconds(5), counters -> store.read(counters, Instant.now()).snapshots());
  }

  public static void mount(RoutesConfig server, Results results) {
    MonitoringApi api = new MonitoringApi(results);
    server.get("/healthz", api::sendHealth);
    server.get("/metrics", api::sendMetrics);
  }

  /** Anyone may ask, so the answer names no server and no folder. */
  private void sendHealth(Context request) {
    if (readable.get(results)) {
      request.result("ok\n");
    } else {
      request
          .status(HttpStatus.SERVICE_UNAVAILABLE)
          .result("the results cannot be read; /api/health says why\n");
    }
  }

  private void sendMetrics(Context request) throws IOException {
    MetricSnapshots snapshots = metrics.get(request.queryParams("counter"));
    PrometheusTextFormatWriter text = PrometheusTextFormatWriter.create();
    text.write(request.contentType(text.getContentType()).outputStream(), snapshots);
  }

  private static boolean isReadable(Results results) {
    try {
      var unused = results.health();
      return true;
    } catch (UncheckedIOException | IllegalStateException e) {
      return false;
    }
  }

  /**
   * Gives the last answer again for a while, so that many callers cost the store what one does. A
   * failure too, or those who wait behind a store that hangs would each wait for it in turn.
   */
  static final class Reused<Q, A> {
    private final Duration life;
    private final Function<Q, A> ask;
    private @Nullable Q question;
    private @Nullable Supplier<A> answer;
    private long answeredNanos;

    Reused(Duration life, Function<Q, A> ask) {
      this.life = life;
      this.ask = ask;
    }

    synchronized A get(Q asked) {
      if (answer == null
          || !asked.equals(question)
          || System.nanoTime() - answeredNanos > life.toNanos()) {
        try {
          A given = ask.apply(asked);
          answer = () -> given;
        } catch (RuntimeException e) {
          answer =
              () -> {
                throw e;
              };
        }
        question = asked;
        answeredNanos = System.nanoTime();
      }
      return answer.get();
    }
  }
}
