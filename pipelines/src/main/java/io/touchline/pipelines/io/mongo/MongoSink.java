package io.touchline.pipelines.io.mongo;

import io.touchline.club.Club;
import io.touchline.counts.CountRow;
import io.touchline.intake.Envelope;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Gate;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.io.guard.AppLookups;
import io.touchline.pipelines.io.guard.Lookups;
import io.touchline.pipelines.io.guard.RosterLookup;
import io.touchline.pipelines.io.guard.SessionLookup;
import io.touchline.pipelines.io.replace.DaysToWrite;
import io.touchline.pipelines.io.replace.LiveHold;
import io.touchline.pipelines.io.replace.Replace;
import io.touchline.pipelines.io.writing.StoreSink;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.pipelines.lists.Blocklist;
import io.touchline.pipelines.options.ServerOptions;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.ranking.CityRanking;
import io.touchline.ranking.TopTopic;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.mongo.ChartCounter;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoCorrector;
import io.touchline.stores.mongo.MongoHoldings;
import io.touchline.stores.mongo.MongoServer;
import io.touchline.stores.mongo.MongoWriter;
import io.touchline.stores.mongo.TopTopicDocuments;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Writes history to {@code --mongo}: measures, top topics, counts and rejected records. */
public final class MongoSink extends StoreSink {
  private final List<ChartCounter> charts;

  /** Found by {@link #check}, since MongoDbIO's write concern is fixed when the graph is built. */
  private boolean replicated = true;

  private transient @Nullable PCollection<?> rejectedKept;

  private MongoSink(
      ServerAddress address,
      ServerOptions options,
      RunSettings run,
      List<ChartCounter> charts,
      Replace replace) {
    super("Mongo", address, options, run, replace);
    this.charts = charts;
  }

  /**
   * The sink, if the options ask for it. Its address is written back to them without the password,
   * since options travel with the job.
   */
  public static Optional<Sink> of(ServerOptions options, RunSettings run) {
    List<ChartCounter> charts =
        ChartCounter.parseAll(Objects.requireNonNullElse(options.getCounterCollections(), ""));
    Replace replace = Replace.of(options, run);
    String text = options.getMongo();
    if (text == null && !charts.isEmpty()) {
      throw new IllegalArgumentException("--counterCollections needs --mongo");
    } else if (text == null) {
      return Optional.empty();
    }
    ServerAddress address = MongoAddress.parse(text);
    options.setMongo(address.toString());
    return Optional.of(new MongoSink(address, options, run, charts, replace));
  }

  @Override
  protected MongoServer connect() {
    return new MongoServer(address);
  }

  @Override
  public void check() throws IOException {
    super.check();
    try (MongoServer server = connect()) {
      requireSameWindow(server.read(catalog -> catalog), "a database of its own");
      replicated = server.isReplicated();
    }
  }

  @Override
  public boolean holds(StreamName stream) {
    return stream != StreamName.SEARCHES;
  }

  @Override
  protected boolean keepsRows() {
    return true;
  }

  @Override
  protected Optional<String> otherRoster(Catalog stored, Club club) {
    try (MongoHoldings held = new MongoHoldings(address, run.zone())) {
      return stored
          .table(Tables.SESSIONS)
          .flatMap(table -> RosterLookup.objection(held.newestOfEachTag(table), club));
    }
  }

  @Override
  protected List<PCollection<String>> lookUp(Figures figures, Catalog stored, List<LiveHold> held) {
    ServerAddress server = address;
    ZoneId zone = run.zone();
    var lookups =
        new Lookups<>("CheckMongo", figures, stored, () -> new MongoHoldings(server, zone));
    AppLookups.topTopics(lookups, replace.uvDays());
    AppLookups.counts(lookups);
    SessionLookup.addTo(lookups);
    return lookups.objections(address.server());
  }

  @Override
  protected void write(Figures figures) {
    int places = places(run);
    Catalog catalog =
        figures.views().isEmpty()
            ? catalog(figures)
            : catalog(figures)
                .with(TopTopicDocuments.PLACES_ENTRY, Integer.toString(places))
                .with("uvDays", String.valueOf(run.byOption().get("uvDays")));
    ServerAddress server = address;
    RunSettings settings = run;
    var steps = steps(figures, () -> new MongoWriter(server, catalog));
    if (replace.asked()) {
      String id = UUID.randomUUID().toString();
      new MongoCorrections(steps.with(() -> new MongoCorrector(server, catalog, id)), charts).add();
    } else {
      figures.measures().forEach(rows -> writeTable(steps, rows, settings.zone()));
      figures
          .views()
          .ifPresent(
              views ->
                  steps.add(
                      "topTopics",
                      views.rankings(),
                      (writer, one) ->
                          writer.topTopics(
                              one.city(), one.day(), topics(one, places), visitors(one, places))));
      figures.calls().ifPresent(calls -> writeCalls(steps, calls, charts, settings, replicated));
    }
    // These are kept also by a replay that writes no figure, whose settings must not be stored.
    rejectedKept =
        new WriteSteps<>(
                figures,
                Gate.OPEN,
                DaysToWrite.ALL,
                server,
                () -> new MongoWriter(server, Catalog.BARE))
            .add(
                "rejected",
                figures.rejected(),
                (writer, one) ->
                    settings
                        .forgotten()
                        .without(Envelope.of(one))
                        .ifPresent(kept -> writer.rejected(kept.toJson())));
    steps.add("tallies", figures.accounts(), (writer, sum) -> writer.tally(sum.stored(settings)));
    describeInput(steps, MongoServer::new);
  }

  @Override
  protected Optional<PCollection<?>> rejectedKept() {
    return Optional.ofNullable(rejectedKept);
  }

  private static <T> void writeTable(WriteSteps<MongoWriter> steps, Rows<T> rows, ZoneId zone) {
    Layout<T> layout = rows.layout();
    ForgetWatch forgotten = steps.figures().run().forgotten();
    steps.add(
        rows.table(),
        rows.values(),
        (writer, value) -> forgotten.without(layout.versioned(value, zone)).forEach(writer::row));
  }

  private static void writeCalls(
      WriteSteps<MongoWriter> steps,
      Figures.OfCalls calls,
      List<ChartCounter> charts,
      RunSettings run,
      boolean replicated) {
    CountWrites.add(steps, calls.rows(), replicated);
    if (!charts.isEmpty()) {
      steps.add(
          "charts",
          calls.everyDayRows(),
          (writer, row) ->
              charts.stream()
                  .filter(one -> one.counter().equals(row.counter()))
                  .forEach(
                      chart ->
                          chartPoints(row, run)
                              .forEach((time, count) -> writer.chartCount(chart, time, count))));
    }
  }

  /** How many places of a ranking are stored: the spare ones too if the run has a blocklist. */
  static int places(RunSettings run) {
    return run.topN()
        + (run.byOption().containsKey(RunSettings.BLOCKLIST) ? Blocklist.SPARE_PLACES : 0);
  }

  static List<String> topics(CityRanking ranking, int places) {
    return ranking.places().stream().limit(places).map(TopTopic::topic).toList();
  }

  static long[] visitors(CityRanking ranking, int places) {
    return ranking.places().stream().limit(places).mapToLong(TopTopic::visitors).toArray();
  }

  /** A chart's day begins with a 0 at midnight, and has its total a millisecond before the next. */
  static Map<Instant, Long> chartPoints(CountRow row, RunSettings run) {
    Instant time = Instant.ofEpochMilli(row.timeMillis());
    Map<Instant, Long> points = new LinkedHashMap<>();
    points.put(row.day().atStartOfDay(run.zone()).toInstant(), 0L);
    points.put(time.minusMillis(row.endOfDay() ? 1 : 0), row.count());
    // Today gets its 0 as soon as yesterday ends. An earlier day does not, as it may get no rows.
    if (run.live() && row.endOfDay() && row.day().plusDays(1).equals(LocalDate.now(run.zone()))) {
      points.put(time, 0L);
    }
    return points;
  }
}
