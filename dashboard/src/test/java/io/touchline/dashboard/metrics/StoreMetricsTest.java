package io.touchline.dashboard.metrics;

import static io.touchline.dashboard.SampleFolder.KICK_OFF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.touchline.dashboard.SampleFolder;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreMetricsTest {
  private static final Instant NOW = KICK_OFF.toInstant();
  private static final Table SECONDS =
      Table.of(
          Tables.SECONDS,
          3,
          Column.text("field"),
          Column.text("tag"),
          Column.time("time"),
          Column.decimal("speed_mps", "m/s", 2),
          Column.integer("battery", "%"));

  @TempDir Path folder;

  @Test
  void aMonthIsTheSumOfItsDaysTotalsInTheRunsZone() throws IOException {
    SampleFolder sample = new SampleFolder(folder);
    for (String day : List.of("02-28", "03-01", "03-15", "03-16")) {
      OffsetDateTime start = OffsetDateTime.parse("2025-" + day + "T00:00+01:00");
      sample.add(Row.of(Tables.COUNTS, "tts", start.toLocalDate(), start.plusHours(9), 1L));
      sample.add(Row.of(Tables.COUNTS, "tts", start.toLocalDate(), start.plusDays(1), 10L));
    }
    StoreMetrics metrics = new StoreMetrics(sample.open());

    assertThat(text(metrics, NOW)).contains(calls("day", 10), calls("month", 20));
    assertThat(text(metrics, Instant.parse("2025-03-31T22:59:00Z")))
        .contains(calls("day", 0), calls("month", 30))
        .contains("touchline_data_age_seconds{stream=\"calls\"} 1295940.0\n");
    assertThat(text(metrics, Instant.parse("2025-03-31T23:00:00Z"))).contains(calls("month", 0));
  }

  @Test
  void theTagsLastHeardAreGivenUpToTheLimit() throws IOException {
    SampleFolder sample = new SampleFolder(folder);
    sample.add(Row.of(SECONDS, "1", "0", KICK_OFF.minusSeconds(200), 0.0, 50L));
    sample.add(Row.of(SECONDS, "1", "1", KICK_OFF.minusSeconds(100), 5.0, null));
    for (int tag = 2001; tag < 2000 + StoreMetrics.MOST_TAGS; tag++) {
      sample.add(
          Row.of(SECONDS, "1", "" + tag, KICK_OFF.minusSeconds(2), tag < 2004 ? 3 : 0.2, 12L));
    }

    assertThat(text(new StoreMetrics(sample.open()), NOW))
        .contains(
            "touchline_tag_battery_percent{field=\"1\",tag=\"2001\"} 12.0\n",
            "touchline_tag_silence_seconds{field=\"1\",tag=\"1\"} 100.0\n",
            "touchline_tags_moving{field=\"1\"} 3.0\n",
            "touchline_data_age_seconds{stream=\"frames\"} 2.0\n",
            "touchline_labels_left_out{label=\"tag\"} 1.0\n")
        .doesNotContain("tag=\"0\"", "percent{field=\"1\",tag=\"1\"}", "heartbeat");
  }

  @Test
  void aTagsSilenceIsTimedByThisMachinesClockAndOutlastsItsPlaceOnTheField() {
    TagWatch watch = new TagWatch();
    List<Row> first = List.of(second("fast", 3600), second("slow", -200));
    List<Row> last = List.of(second("fast", 3615), second("slow", -185));
    watch.look(first, NOW, NOW);
    watch.look(last, NOW.plusSeconds(15), NOW.plusSeconds(15));

    Instant later = NOW.plusSeconds(900);
    assertThat(watch.look(last.subList(0, 1), later, later))
        .extracting(TagWatch.Heard::at)
        .containsExactly(NOW.plusSeconds(15), NOW);
    Instant nextDay = NOW.plusSeconds(90_000);
    assertThat(watch.look(last.subList(0, 1), nextDay, nextDay)).hasSize(1);
  }

  @Test
  void scrapesThatWaitedForAFailingStoreShareItsFailure() {
    AtomicInteger tries = new AtomicInteger();
    var reused =
        new MonitoringApi.Reused<String, String>(
            Duration.ofDays(1),
            question -> {
              throw new IllegalStateException("try " + tries.incrementAndGet());
            });

    for (int scrape = 0; scrape < 2; scrape++) {
      assertThatIllegalStateException().isThrownBy(() -> reused.get("all")).withMessage("try 1");
    }
  }

  @Test
  void theManualNamesEveryMetric() throws IOException {
    assertThat(Files.readString(Path.of("../docs/monitoring.md")))
        .contains(Stream.of(Metric.values()).map(one -> "`" + one.fullName() + "`").toList());
  }

  private static Row second(String tag, int aheadSeconds) {
    return Row.of(SECONDS, "1", tag, KICK_OFF.plusSeconds(aheadSeconds), 0.0, 50L);
  }

  private static String calls(String period, int count) {
    return "touchline_calls{counter=\"tts\",period=\"" + period + "\"} " + count + ".0\n";
  }

  private static String text(StoreMetrics metrics, Instant now) {
    return PrometheusTextFormatWriter.create()
        .toDebugString(metrics.read(List.of(), now).snapshots());
  }
}
