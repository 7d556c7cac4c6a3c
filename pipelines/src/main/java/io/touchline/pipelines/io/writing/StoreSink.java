package io.touchline.pipelines.io.writing;

import static io.touchline.pipelines.options.OptionViews.view;

import io.touchline.club.Club;
import io.touchline.events.MaxAge;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Gate;
import io.touchline.pipelines.graph.LiveState;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.io.guard.Objections;
import io.touchline.pipelines.io.guard.Witnesses;
import io.touchline.pipelines.io.replace.LiveHold;
import io.touchline.pipelines.io.replace.Replace;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.ServerOptions;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.access.StoreServer;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.read.RunTally;
import io.touchline.time.Durations;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A sink that keeps figures in a server, beside those of earlier runs. */
public abstract class StoreSink extends Sink {

  protected final ServerAddress address;
  protected final RunSettings run;
  protected final Replace replace;
  protected final MaxAge maxAge;
  private @Nullable LiveState state;

  // What check() finds in the store.
  private Catalog before = Catalog.BARE;
  private transient List<RunTally> tallies = List.of();
  private List<LiveHold> holds = List.of();

  protected StoreSink(
      String name, ServerAddress address, ServerOptions options, RunSettings run, Replace replace) {
    super(name);
    this.address = address;
    this.run = run;
    this.replace = replace;
    maxAge = MaxAge.of(Durations.parse("--maxAge", view(options, InputOptions.class).getMaxAge()));
  }

  protected abstract StoreServer connect();

  /**
   * Adds the steps that hold a replay's figures against the store's, which has some.
   *
   * @param held what a live run holds of the replay's streams
   */
  protected abstract List<PCollection<String>> lookUp(
      Figures figures, Catalog stored, List<LiveHold> held);

  /** Whether the store keeps the rows made of frames, and not just each tag's newest. */
  protected abstract boolean keepsRows();

  /** Names one of those rows that a live run's roster would give to someone else. */
  protected Optional<String> otherRoster(Catalog stored, Club club) {
    return Optional.empty();
  }

  /**
   * Refuses a live run's state if the store has figures of its streams from another, or from a
   * replay that the state has not seen.
   */
  public final void requireOwnState(LiveState own, Club club) {
    try (StoreServer server = connect()) {
      read(server);
    }
    Set<String> tallied =
        tallies.stream()
            .filter(tally -> tally.progress() != null && tally.read() > 0)
            .map(RunTally::stream)
            .collect(Collectors.toSet());
    StreamClaims.require(
        own,
        address.server(),
        before,
        run.talliedStreams().stream().filter(one -> tallied.contains(one.label())).toList());
    for (StreamName stream : StreamClaims.begunBy(own, before, run.talliedStreams())) {
      Optional<String> objection =
          stream == StreamName.FRAMES
              ? otherThresholds().or(() -> otherRoster(before, club))
              : found().replayed(stream, maxAge, replace.uvDays()).filter(unused -> holds(stream));
      if (objection.isPresent()) {
        throw new IllegalArgumentException(
            Objections.toLiveRun(
                address.server(), objection.get(), own.empty() ? "--startEmpty" : "--takeOver"));
      }
    }
  }

  /** Names the state in the catalog that the job writes. It comes before the sink is applied. */
  public final void writeFrom(LiveState own) {
    state = own;
  }

  /**
   * Names the state in the store now, since a quiet job may have a checkpoint before it writes.
   *
   * @param backfilled whether it begins with a past
   */
  public final void claim(LiveState own, boolean backfilled) {
    Catalog claims = StreamClaims.addTo(Catalog.BARE, run.talliedStreams(), own);
    try (StoreServer server = connect()) {
      server.write(
          () -> server.writeCatalog(backfilled ? StreamClaims.withPast(claims, own) : claims));
    }
  }

  @Override
  public void check() throws IOException {
    ZoneId stored;
    try (StoreServer server = connect()) {
      stored = server.check().storedZone().orElse(run.zone());
      read(server);
    }
    if (!stored.getRules().equals(run.zone().getRules())) {
      throw new IllegalArgumentException(
          ("%s holds days of %s, and this run's would be of %s; give --timeZone=%s, or a database of"
                  + " its own")
              .formatted(address.server(), stored, run.zone(), stored));
    } else if (!run.live()) {
      holds = replace.holdsIn(before, tallies);
    }
    if (dropsAllCities() && !replace.asked()) {
      throw new IllegalArgumentException(
          address.server()
              + " ranks topics over all cities, and this run's views would be missing there; give"
              + " --allCities, or remove those rankings with a replay's --replace");
    }
    if (!run.live() && !replace.asked() && otherThresholds().isPresent()) {
      throw new IllegalArgumentException(
          Objections.toReplay(address.server(), otherThresholds().get()));
    }
  }

  @Override
  public final List<PCollection<String>> objections(Figures figures) {
    return run.live() || replace.asked() || before.storedZone().isEmpty()
        ? List.of()
        : lookUp(figures, before, holds);
  }

  private void read(StoreServer server) {
    before = server.read(catalog -> catalog);
    tallies = server.read(unused -> server.tallies());
  }

  private boolean dropsAllCities() {
    return run.talliedStreams().contains(StreamName.VIEWS)
        && !run.byOption().containsKey(RunSettings.ALL_CITIES)
        && before.get(RunSettings.ALL_CITIES).equals(Optional.of("true"));
  }

  private Objections found() {
    return new Objections(before, tallies, run);
  }

  private Optional<String> otherThresholds() {
    return keepsRows() ? found().otherThresholds() : Optional.empty();
  }

  /**
   * Refuses to rank topics over other windows than the store's. Stored scores only rise, so the
   * longer window's would stand among the shorter's.
   *
   * @param cure what to do besides giving the store's {@code --uvDays}
   */
  protected final void requireSameWindow(Catalog stored, String cure) {
    Object mine = run.byOption().get("uvDays");
    String theirs = stored.get("uvDays").orElse(null);
    if (run.talliedStreams().contains(StreamName.VIEWS)
        && theirs != null
        && !theirs.equals(String.valueOf(mine))) {
      throw new IllegalArgumentException(
          "%s holds top topics of %s days, and this run's would be of %s; give --uvDays=%s, or %s"
              .formatted(address.server(), theirs, mine, theirs, cure));
    }
  }

  /** Adds what the steps that write figures must wait for, and returns the means to add those. */
  protected final <W extends StoreWriter> WriteSteps<W> steps(
      Figures figures, WriteSteps.Open<W> open) {
    Gate gate = Gate.of(figures);
    return new WriteSteps<>(
        figures, gate, replace.days(figures, gate, address, holds), address, open);
  }

  /**
   * Adds, after all other steps, what keeps a replay's {@link Witnesses} and the marks of its
   * losses. {@code --replace} adds no mark, since it writes no day that its input lacks records of.
   */
  protected final void describeInput(
      WriteSteps<?> steps, SerializableFunction<ServerAddress, StoreServer> connect) {
    ServerAddress server = address;
    WriteSteps<CatalogWriter> marks = steps.with(() -> new CatalogWriter(server, connect));
    if (!run.live() && !steps.figures().events().isEmpty()) {
      Witnesses stored = Witnesses.in(before);
      boolean corrected = replace.asked();
      marks.forStreams(
          "witnesses",
          StreamName.APP_EVENTS.kinds().stream()
              .filter(one -> holds(one) && run.talliedStreams().contains(one))
              .toList(),
          Witnesses.of(steps.figures(), "witnesses"),
          (writer, own, days) ->
              writer.add(stored.after(own.getValue(), own.getKey(), days, corrected)));
    }
    if (!run.live() && !replace.asked()) {
      LossMarks.addTo(marks);
    } else if (!before.losses().isEmpty()) {
      LossMarks.removeMended(marks, replace, before);
    }
  }

  /** What this run adds to any store's catalog: its settings, and the columns of its tables. */
  protected final Catalog catalog(Figures figures) {
    Catalog catalog = Catalog.ofRun(run.live(), run.zone(), found().settings());
    for (Rows<?> rows : figures.measures()) {
      catalog = catalog.with(rows.layout().table());
    }
    if (dropsAllCities()) {
      catalog = catalog.with(RunSettings.ALL_CITIES, "false");
    } else if (figures.views().isPresent() && run.byOption().containsKey(RunSettings.ALL_CITIES)) {
      catalog = catalog.with(RunSettings.ALL_CITIES, "true");
    }
    if (run.live()) {
      catalog = LiveHold.addTo(catalog, run, maxAge);
    }
    return state == null ? catalog : StreamClaims.addTo(catalog, run.talliedStreams(), state);
  }
}
