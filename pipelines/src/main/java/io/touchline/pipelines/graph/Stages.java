package io.touchline.pipelines.graph;

import static io.touchline.pipelines.options.OptionViews.view;

import io.touchline.club.Pitches;
import io.touchline.counts.SnapshotCounts;
import io.touchline.events.Resend;
import io.touchline.frames.ParseFrame;
import io.touchline.history.SearchHistory;
import io.touchline.history.SearchLog;
import io.touchline.pipelines.lists.Blocking;
import io.touchline.pipelines.lists.Blocklist;
import io.touchline.pipelines.options.AppOptions;
import io.touchline.pipelines.options.BrokerOptions;
import io.touchline.pipelines.options.FrameOptions;
import io.touchline.pipelines.options.MeasureOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.options.ServerOptions;
import io.touchline.ranking.DedupUv;
import io.touchline.ranking.HotSearches;
import io.touchline.ranking.TopNPerCity;
import io.touchline.steps.CountSteps;
import io.touchline.steps.StepDetector;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.mongo.ChartCounter;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWatch;
import io.touchline.time.Durations;
import io.touchline.typing.TypingPause;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The graph's transforms, set up as the options say.
 *
 * @param blocking empty without {@code --blocklist}
 * @param resend says when a live run gives again all that it holds
 * @param settings what shapes the figures, by the option's name
 */
public record Stages(
    Parsers parsers,
    ParseFrame parseFrame,
    CountSteps countSteps,
    Measurements measurements,
    DedupUv dedupUv,
    TopNPerCity topNPerCity,
    Optional<TypingPause> typingPause,
    SearchHistory searchHistory,
    HotSearches hotSearches,
    SnapshotCounts snapshotCounts,
    Optional<Blocking> blocking,
    Resend.Trigger resend,
    Map<String, Object> settings) {

  /** The setting, which is among the others only if it is not {@link #NO_PAUSE}. */
  public static final String TYPING_PAUSE = "typingPause";

  public static final String NO_PAUSE = "0s";

  /** Those of a replay. */
  public static Stages of(PipelineOptions options, Parsers parsers) {
    return of(options, parsers, false);
  }

  public static Stages of(PipelineOptions options, Parsers parsers, boolean live) {
    FrameOptions frames = view(options, FrameOptions.class);
    AppOptions app = view(options, AppOptions.class);
    String mirrors = view(options, ServerOptions.class).getCounterCollections();
    List<String> mirrored =
        ChartCounter.parseAll(Objects.requireNonNullElse(mirrors, "")).stream()
            .map(ChartCounter::counter)
            .toList();
    ZoneId zone = parsers.times().zone();
    Duration maxAge = parsers.maxAge();
    Duration sessionGap = Durations.parse("--sessionGap", frames.getSessionGap());
    Duration every = Durations.parse("--snapshotEvery", app.getSnapshotEvery());
    StepDetector detector = detector(frames.getStepDetector());
    List<String> ignoredTags = Parsers.names(frames.getIgnoreTags());
    Measurements measurements = Measurements.of(view(options, MeasureOptions.class), zone);
    String pitchFile = view(options, MeasureOptions.class).getPitches();
    Pitches pitches =
        pitchFile == null ? Pitches.NONE : Pitches.read(pitchFile, parsers.encoding());

    Map<String, Object> settings = new TreeMap<>(measurements.settings());
    settings.put("timeZone", zone.getId());
    settings.put("sessionGap", Durations.print(sessionGap));
    settings.put("stepDetector", detector.name().toLowerCase(Locale.ROOT));
    if (pitchFile != null) {
      settings.put("pitches", pitches.sizes());
    }
    settings.put("topN", app.getTopN());
    settings.put(Privacy.MIN_USERS, app.getMinUsers());
    settings.put("uvDays", app.getUvDays());
    Duration pause = Durations.parse("--typingPause", app.getTypingPause());
    if (!pause.isZero()) {
      settings.put(TYPING_PAUSE, Durations.print(pause));
    }
    settings.put("historySize", app.getHistorySize());
    settings.put("snapshotEvery", Durations.print(every));
    settings.put("ignoreTags", ignoredTags);
    settings.put("ignoreUsers", parsers.ignoredUsers());

    if (app.getAllCities()) {
      settings.put(RunSettings.ALL_CITIES, true);
    }
    Optional<Blocking> blocking =
        Optional.ofNullable(app.getBlocklist())
            .map(path -> Blocking.of(path, app.getTopicTitles(), live, app.getHistorySize()));
    blocking.ifPresent(list -> settings.put(RunSettings.BLOCKLIST, list.digest()));
    Resend.Trigger lost = resend(view(options, ServerOptions.class));
    Resend.Trigger resend = blocking.map(list -> lost.or(list.changes())).orElse(lost);
    // A folder has spare places even without a blocklist, since its readers may be given one.
    int spares = blocking.isPresent() ? Blocklist.SPARE_PLACES : 0;
    int places =
        withSpares(app.getTopN(), live ? spares : Blocklist.SPARE_PLACES, TopNPerCity.MAX_PLACES);
    int entries = withSpares(app.getHistorySize(), spares, SearchLog.MAX_SEARCHES);
    DedupUv visitors =
        DedupUv.in(zone).withDays(app.getUvDays()).withMaxAge(maxAge).withResend(resend);

    return new Stages(
        parsers,
        ParseFrame.in(zone).withIgnoredTags(ignoredTags).withCsv(parsers.csvFrames()),
        CountSteps.create()
            .withDetector(detector)
            .withSessionGap(sessionGap)
            .withReorderWindow(Durations.parse("--reorderWindow", frames.getReorderWindow()))
            .withPitches(pitches)
            .withCatchUp()
            .withEveryFrame(view(options, BrokerOptions.class).getKafkaOut() != null),
        measurements,
        app.getAllCities() ? visitors.withAllCities() : visitors,
        TopNPerCity.of(places).withMaxAge(maxAge),
        pause.isZero() ? Optional.empty() : Optional.of(new TypingPause(pause, maxAge)),
        SearchHistory.of(entries).withMaxAge(maxAge).withResend(resend),
        HotSearches.in(zone)
            .withTopN(withSpares(app.getTopN(), Blocklist.SPARE_SEARCHES, TopNPerCity.MAX_PLACES))
            .withMinUsers(app.getMinUsers())
            .withMaxAge(maxAge)
            .withResend(resend),
        SnapshotCounts.in(zone)
            .withEvery(every)
            .withMaxCounters(app.getMaxCounters())
            .withMaxAge(maxAge)
            .withEveryDay(mirrored, Instant.now())
            .withResend(resend),
        blocking,
        resend,
        settings);
  }

  /** A length that is out of range stays as it is, for its transform to refuse. */
  private static int withSpares(int length, int spares, int most) {
    return length > 0 && length < most ? Math.min(length + spares, most) : length;
  }

  /**
   * Figures that are held can be missing after a start (an upgrade, a larger {@code --topN}, a
   * smaller {@code --minUsers}, a new store), and whenever Redis may have lost some.
   */
  private static Resend.Trigger resend(ServerOptions options) {
    Resend.Trigger start = Resend.Trigger.atEachStart();
    if (options.getRedis() == null) {
      return start;
    }
    ServerAddress redis = RedisServer.address(options.getRedis());
    return start.or(() -> RedisWatch.of(redis).epoch());
  }

  private static StepDetector detector(String name) {
    return Arrays.stream(StepDetector.values())
        .filter(detector -> detector.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "--stepDetector=" + name + " is not a detector; give swing or peak"));
  }
}
