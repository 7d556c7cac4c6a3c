package io.touchline.pipelines.io.mongo;

import io.touchline.counts.CountRow;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.io.replace.Written;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.mongo.ChartCounter;
import io.touchline.stores.mongo.MongoCorrector;
import io.touchline.stores.rows.Layout;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * {@code --replace} in MongoDB. Each document takes the place of the stored one, and only then are
 * those removed that the replay does not have.
 */
record MongoCorrections(WriteSteps<MongoCorrector> steps, List<ChartCounter> charts) {
  void add() {
    steps.figures().frames().ifPresent(this::measures);
    steps.figures().views().ifPresent(this::topTopics);
    steps.figures().calls().ifPresent(this::counts);
    steps.figures().calls().filter(calls -> !charts.isEmpty()).ifPresent(this::mirrors);
  }

  private void measures(Figures.OfFrames frames) {
    ZoneId zone = steps.figures().run().zone();
    List<PCollection<?>> written = new ArrayList<>();
    frames.tables().forEach(rows -> written.add(table(rows, zone)));
    steps.removeOthers(
        "measures/remove",
        StreamName.FRAMES,
        written,
        List.of(),
        (writer, none, days) -> days.forClubDays(zone, writer.eraser()::measures));
  }

  private <T> PCollection<Void> table(Rows<T> rows, ZoneId zone) {
    Layout<T> layout = rows.layout();
    ForgetWatch forgotten = steps.figures().run().forgotten();
    return steps.correct(
        rows.table(),
        StreamName.FRAMES,
        rows.values(),
        (writer, value, days) ->
            forgotten.without(days.rowsIn(layout, value, zone).toList()).forEach(writer::row));
  }

  private void topTopics(Figures.OfViews views) {
    int places = MongoSink.places(steps.figures().run());
    PCollection<Void> written =
        steps.correct(
            "topTopics",
            StreamName.VIEWS,
            views.rankings(),
            (writer, one, days) -> {
              if (days.contains(one.day())) {
                writer.topTopics(
                    one.city(),
                    one.day(),
                    MongoSink.topics(one, places),
                    MongoSink.visitors(one, places));
              }
            });
    steps.removeOthers(
        "topTopics/remove",
        StreamName.VIEWS,
        List.of(written),
        List.of(),
        (writer, none, days) -> days.forSpans(writer.eraser()::topTopics));
  }

  private void counts(Figures.OfCalls calls) {
    PCollection<Void> written =
        steps.correct(
            "counts",
            StreamName.CALLS,
            calls.rows(),
            (writer, row, days) -> {
              if (days.contains(row.day())) {
                writer.count(CountWrites.document(row));
              }
            });
    steps.removeOthers(
        "counts/remove",
        StreamName.CALLS,
        List.of(written),
        List.of(),
        (writer, none, days) -> days.forSpans(writer.eraser()::counts));
  }

  private void mirrors(Figures.OfCalls calls) {
    RunSettings run = steps.figures().run();
    List<ChartCounter> all = charts;
    PCollection<Void> written =
        steps.correct(
            "charts",
            StreamName.CALLS,
            calls.everyDayRows(),
            (writer, row, days) ->
                all.stream()
                    .filter(
                        chart -> chart.counter().equals(row.counter()) && days.contains(row.day()))
                    .forEach(
                        chart ->
                            MongoSink.chartPoints(row, run)
                                .forEach((time, count) -> writer.chartCount(chart, time, count))));
    PCollection<Written> points =
        calls
            .everyDayRows()
            .apply(
                "charts/names",
                FlatMapElements.into(TypeDescriptor.of(Written.class))
                    .via(
                        (CountRow row) ->
                            MongoSink.chartPoints(row, run).keySet().stream()
                                .map(time -> point(row.counter(), time, run.zone()))
                                .toList()));
    steps.removeOthers(
        "charts/remove",
        StreamName.CALLS,
        List.of(written),
        List.of(points),
        (writer, own, days) ->
            days.forSpans(
                (first, last) -> {
                  Instant from = first.atStartOfDay(run.zone()).toInstant();
                  Instant until = last.plusDays(1).atStartOfDay(run.zone()).toInstant();
                  for (ChartCounter chart : all) {
                    writer
                        .eraser()
                        .chart(
                            chart,
                            from,
                            until,
                            time -> own.contains(point(chart.counter(), time, run.zone())));
                  }
                }));
  }

  private static Written point(String counter, Instant time, ZoneId zone) {
    return new Written(LocalDate.ofInstant(time, zone), counter + "@" + time);
  }
}
