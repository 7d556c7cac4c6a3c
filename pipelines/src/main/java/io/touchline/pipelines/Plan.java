package io.touchline.pipelines;

import io.touchline.club.ClubSource;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Input;
import io.touchline.pipelines.graph.LiveState;
import io.touchline.pipelines.graph.MonitorSink;
import io.touchline.pipelines.graph.RefusalSink;
import io.touchline.pipelines.graph.RejectionLimit;
import io.touchline.pipelines.graph.RunMonitor;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.graph.Source;
import io.touchline.pipelines.graph.Stages;
import io.touchline.pipelines.io.backfill.Backfill;
import io.touchline.pipelines.io.folder.FileSystemSetup;
import io.touchline.pipelines.io.folder.FolderSinks;
import io.touchline.pipelines.io.mongo.MongoSink;
import io.touchline.pipelines.io.recordings.ReadRecordings;
import io.touchline.pipelines.io.redis.RedisSink;
import io.touchline.pipelines.io.topics.TopicsSink;
import io.touchline.pipelines.io.writing.StoreSink;
import io.touchline.pipelines.lists.ShownResults;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.pipelines.sieve.SieveSettings;
import io.touchline.schemas.RecordSchema;
import io.touchline.stores.people.Forgotten;
import io.touchline.time.Durations;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.jspecify.annotations.Nullable;

/**
 * The sources, stages and sinks that the options ask for. Every mistake in the options and in their
 * files is found here, before a job starts.
 */
public final class Plan {
  /** Settings that a live run can change without making its state wrong. */
  private static final Set<String> FREE_TO_CHANGE =
      Set.of(
          "ignoreTags",
          "ignoreUsers",
          "historySize",
          "topN",
          "minUsers",
          "pitches",
          RunSettings.BLOCKLIST);

  private final RunMonitor monitor = RunMonitor.create();
  private final Map<StreamName, Source> sources;
  private final Map<StreamName, List<Input>> inputs = new EnumMap<>(StreamName.class);
  private final @Nullable ReadRecordings season;
  private final Stages stages;
  private final RunSettings run;
  private final List<Sink> sinks = new ArrayList<>();
  private @Nullable String backfill;
  private final TouchlineOptions options;
  private @Nullable String stateDir;

  /** Reads the start of each file, and contacts no server. */
  public Plan(TouchlineOptions options) {
    this(options, null);
  }

  /** The same for a season's job, which reads its recordings in place of the options' sources. */
  public Plan(TouchlineOptions options, @Nullable ReadRecordings season) {
    if (options.getAdd() && season == null) {
      throw new IllegalArgumentException(
          "--add needs the touchline command, which keeps the season");
    }
    this.season = season;
    this.options = options;
    FileSystemSetup.apply(options);
    boolean live = season == null && Sources.areLive(options);
    if (live && options.getTimeZone() == null) {
      throw new IllegalArgumentException(
          "A live run needs --timeZone, the zone of its tags and days, as Europe/London");
    }
    backfill = options.getBackfill();
    if (backfill != null && !live) {
      throw new IllegalArgumentException(
          "--backfill is for live runs; give a replay all its input as sources, or use --add");
    }
    ZoneId zone = zone(Objects.requireNonNullElse(options.getTimeZone(), "UTC"));
    Parsers parsers = Parsers.of(options, zone);
    sources = season == null ? Sources.of(options, parsers, monitor) : Map.of();
    sources.forEach((stream, source) -> add(stream, new Input(source, parsers)));
    stages = Stages.of(options, parsers, live);
    ShownResults.checkTitles(options.getTopicTitles(), live);
    run =
        new RunSettings(
            live,
            zone,
            season == null ? Set.copyOf(sources.keySet()) : season.scope().streams(),
            stages.settings(),
            System.currentTimeMillis(),
            RejectionLimit.of(options.getMaxRejected(), live),
            season == null ? null : season.scope(),
            new ForgetWatch());
    sinks.addAll(FolderSinks.of(options, run));
    RedisSink.of(options, run, stages.blocking()).ifPresent(sinks::add);
    MongoSink.of(options, run).ifPresent(sinks::add);
    TopicsSink.of(options).ifPresent(sinks::add);
    if (sinks.isEmpty()) {
      throw new IllegalArgumentException(
          "Nowhere to write; give --out, --redis, --mongo or --kafkaOut");
    }
    sources.keySet().forEach(this::requireHeld);
    if (options.getOut() == null && !run.maxRejected().allowsAll()) {
      sinks.add(new RefusalSink(sinks));
    }
    sinks.add(new MonitorSink(monitor));
  }

  /** Checks every source and sink, adds the graph, and makes the sinks ready for its job. */
  public void prepare(Pipeline pipeline) throws IOException {
    for (Source source : sources.values()) {
      source.check();
    }
    if (backfill != null) {
      Backfill.addTo(sources, backfill, stages.parsers());
    }
    for (Sink sink : sinks) {
      sink.check();
    }
    if (season == null) {
      watchForgotten();
    }
    Figures figures = connect(pipeline);
    for (Sink sink : sinks) {
      sink.prepare(figures);
    }
  }

  /**
   * The same for a live run, whose state the stores then name as the one that writes them.
   *
   * @param takeOver whether that may happen to stores that another state has written. With {@code
   *     --backfill}, an empty state always may; any other has had its past.
   */
  public void prepare(Pipeline pipeline, LiveState state, boolean takeOver) throws IOException {
    List<StoreSink> stores =
        sinks.stream().filter(StoreSink.class::isInstance).map(StoreSink.class::cast).toList();
    backfill = state.empty() ? backfill : null;
    stateDir = state.place();
    for (StoreSink store : stores) {
      if (!takeOver && backfill == null) {
        store.requireOwnState(state, stages.measurements().club());
      }
      store.writeFrom(state);
    }
    prepare(pipeline);
    stores.forEach(store -> store.claim(state, backfill != null));
  }

  /** Gives a stream that has a source a further one. */
  public void add(StreamName stream, Input input) {
    inputs.computeIfAbsent(stream, first -> new ArrayList<>()).add(input);
  }

  /** Adds a sink that the options do not name. */
  public void add(Sink sink) {
    sinks.add(sink);
  }

  /** Adds the graph, and touches no file or server. */
  public Figures connect(Pipeline pipeline) {
    TouchlineGraph graph = new TouchlineGraph(stages);
    return RecordSchema.hiddenFrom(
        () -> {
          if (season != null) {
            graph.read(pipeline, season, monitor);
          }
          return graph.connect(pipeline, run, inputs, sinks);
        });
  }

  public RunMonitor monitor() {
    return monitor;
  }

  /** Whether this is a season's job that reads nothing but frames, of at most so many days. */
  public boolean readsFramesOfAtMost(int days) {
    return season != null
        && season.scope().streams().equals(Set.of(StreamName.FRAMES))
        && season.scope().read(StreamName.FRAMES).size() <= days;
  }

  /** The size of the input, if every source knows its own. */
  public OptionalLong sizeBytes() {
    if (season != null) {
      return OptionalLong.of(season.sizeBytes());
    }
    List<OptionalLong> sizes = sources.values().stream().map(Source::sizeBytes).toList();
    return sizes.stream().allMatch(OptionalLong::isPresent)
        ? OptionalLong.of(sizes.stream().mapToLong(OptionalLong::getAsLong).sum())
        : OptionalLong.empty();
  }

  /** The options that a live run's checkpoints depend on, by name. It asks Kafka. */
  public Map<String, String> binding() throws IOException {
    Map<String, String> binding = new TreeMap<>();
    run.byOption().forEach((name, value) -> binding.put(name, value.toString()));
    binding.keySet().removeAll(FREE_TO_CHANGE);
    binding.putIfAbsent(Stages.TYPING_PAUSE, Stages.NO_PAUSE);
    binding.putIfAbsent(RunSettings.ALL_CITIES, "false");
    binding.put("maxAge", Durations.print(stages.parsers().maxAge()));
    for (Map.Entry<StreamName, Source> source : sources.entrySet()) {
      source.getValue().identity().ifPresent(id -> binding.put(source.getKey().label(), id));
    }
    return binding;
  }

  /** A season has no need to, since it keeps nothing of them. */
  private void watchForgotten() throws IOException {
    ClubSource club = stages.measurements().clubOf(run.live());
    Forgotten listed =
        run.forgotten()
            .begin(options, stateDir, run.live(), SieveSettings.of(stages.parsers(), club));
    run.byOption().putAll(listed.hideIn(run.byOption()));
  }

  /** Refuses a source whose records would be tallied as used, and then be nowhere. */
  private void requireHeld(StreamName source) {
    boolean mixed = source == StreamName.APP_EVENTS;
    for (StreamName stream : source.kinds()) {
      if (sinks.stream().noneMatch(sink -> sink.holds(stream))) {
        throw new IllegalArgumentException(
            "No output of this run holds %s%s, so they would be read and lost; give %s or %s"
                .formatted(
                    stream.label(),
                    mixed ? ", which --appEvents may bring" : "",
                    stream == StreamName.SEARCHES ? "--redis" : "--redis, --mongo",
                    run.live() ? "--archive" : "--out"));
      }
    }
  }

  /** Reads the value of {@code --timeZone}. */
  public static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      String wanted = name.toLowerCase(Locale.ROOT).replace(' ', '_');
      String guess =
          ZoneId.getAvailableZoneIds().stream()
              .filter(id -> ("/" + id.toLowerCase(Locale.ROOT)).endsWith("/" + wanted))
              .min(Comparator.naturalOrder())
              .orElse("a name such as Asia/Shanghai or Europe/London");
      throw new IllegalArgumentException("--timeZone=" + name + " is not a zone; try " + guess, e);
    }
  }
}
