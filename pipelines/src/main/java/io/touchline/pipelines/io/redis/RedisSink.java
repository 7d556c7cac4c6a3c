package io.touchline.pipelines.io.redis;

import static io.touchline.pipelines.options.OptionViews.view;

import io.touchline.events.MaxAge;
import io.touchline.history.History;
import io.touchline.history.SearchLog;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.graph.Stages;
import io.touchline.pipelines.io.guard.AppLookups;
import io.touchline.pipelines.io.guard.HistoryLookup;
import io.touchline.pipelines.io.guard.Lookups;
import io.touchline.pipelines.io.replace.LiveHold;
import io.touchline.pipelines.io.replace.Replace;
import io.touchline.pipelines.io.writing.StoreSink;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.pipelines.lists.Blocking;
import io.touchline.pipelines.options.AppOptions;
import io.touchline.pipelines.options.ServerOptions;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.redis.RedisHoldings;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.redis.SharedHistories;
import io.touchline.stores.redis.UserHistory;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Writes to {@code --redis} what is read now: rankings, histories, counts and the live pitch. */
public final class RedisSink extends StoreSink {
  private final RedisKeys.Names names;

  private final boolean feed;
  private final int minUsers;
  private final @Nullable Blocking blocking;

  private RedisSink(
      ServerAddress address, ServerOptions options, RunSettings run, @Nullable Blocking blocking) {
    super("Redis", address, options, run, Replace.of(options, run));
    int uvDays = view(options, AppOptions.class).getUvDays();
    names = new RedisKeys.Names(options.getTopKey(), options.getHistoryKey(), uvDays);

    feed = options.getRedisFeed();
    this.blocking = blocking;
    minUsers = view(options, AppOptions.class).getMinUsers();
  }

  /**
   * The sink, if the options ask for it. Its address is written back to them without the password,
   * since options travel with the job.
   */
  public static Optional<Sink> of(
      ServerOptions options, RunSettings run, Optional<Blocking> blocking) {
    String text = options.getRedis();
    if (text == null && options.getRedisFeed()) {
      throw new IllegalArgumentException("--redisFeed needs --redis");
    } else if (text == null) {
      return Optional.empty();
    }
    ServerAddress address = RedisServer.address(text);
    options.setRedis(address.toString());
    return Optional.of(new RedisSink(address, options, run, blocking.orElse(null)));
  }

  @Override
  protected RedisServer connect() {
    return new RedisServer(address);
  }

  @Override
  public void check() throws IOException {
    super.check();
    try (RedisServer server = connect()) {
      Catalog stored = server.read(catalog -> catalog);
      if (stored.get("topKey").equals(Optional.of(names.topKey()))) {
        requireSameWindow(stored, "another --topKey");
      } else if (replace.asked()
          && run.talliedStreams().contains(StreamName.VIEWS)
          && stored.get("topKey").isPresent()) {
        throw new IllegalArgumentException(
            "--replace would miss the top topics that %s holds under other keys; give --topKey='%s'"
                .formatted(address.server(), stored.get("topKey").orElseThrow()));
      }
      requireSamePause(stored);
      if (feed) {
        server.checkStreams();
      }
    }
  }

  /** Stored scores only rise, so the searches that one pause counts would stand among another's. */
  private void requireSamePause(Catalog stored) {
    String theirs = stored.get(Stages.TYPING_PAUSE).orElse(Stages.NO_PAUSE);
    if (!replace.asked()
        && run.talliedStreams().contains(StreamName.SEARCHES)
        && stored.get("historyKey").isPresent()
        && !theirs.equals(typingPause())) {
      throw new IllegalArgumentException(
          "%s holds searches counted with --typingPause=%s, not %s; give that, or a database of its own, or correct them with a replay's --replace"
              .formatted(address.server(), theirs, typingPause()));
    }
  }

  private String typingPause() {
    return run.byOption().getOrDefault(Stages.TYPING_PAUSE, Stages.NO_PAUSE).toString();
  }

  @Override
  public void prepare(Figures figures) throws IOException {
    super.prepare(figures);
    if (figures.searches().isPresent()) {
      try (RedisServer server = connect()) {
        Catalog stored = server.read(catalog -> catalog);
        // Readers follow a raised --minUsers now. A lowered one comes with the first figures, so
        // that a run that is refused shows nothing more.
        if (minUsers
            > stored
                .get(Privacy.MIN_USERS)
                .map(Integer::valueOf)
                .orElse(Privacy.DEFAULT_MIN_USERS)) {
          server.write(() -> server.writeCatalog(withMinUsers(Catalog.BARE, figures)));
        }
        SharedHistories.remove(server, stored);
      }
    }
  }

  @Override
  public boolean holds(StreamName stream) {
    return true;
  }

  @Override
  protected boolean keepsRows() {
    return false;
  }

  @Override
  protected List<PCollection<String>> lookUp(Figures figures, Catalog stored, List<LiveHold> held) {
    ServerAddress server = address;
    RedisKeys.Names keys = names;
    var lookups =
        new Lookups<>("CheckRedis", figures, stored, () -> new RedisHoldings(server, keys));
    AppLookups.topTopics(lookups, names.uvDays());
    AppLookups.counts(lookups);
    if (figures.searches().isPresent()) {
      AppLookups.hotSearches(lookups, figures.searches().get());
      HistoryLookup.addTo(lookups);
      for (LiveHold live : held) {
        if (live.stream() == StreamName.SEARCHES) {
          HistoryLookup.addTo(lookups, figures.searches().get().histories(), live);
        }
      }
    }
    return lookups.objections(address.server());
  }

  @Override
  protected void write(Figures figures) {
    Catalog catalog =
        names.addTo(
            withMinUsers(withPause(catalog(figures), figures), figures),
            figures.views().isPresent(),
            figures.searches().isPresent());
    ServerAddress server = address;
    RedisKeys.Names keys = names;
    RunSettings settings = run;
    Blocking list = blocking;
    WriteSteps<RedisWriter> steps =
        steps(
            figures,
            () -> {
              RedisWriter writer = new RedisWriter(server, keys, catalog);
              return list == null ? writer : writer.blocking(list::in);
            });
    if (list != null) {
      steps.add("blocklist", figures.accounts(), new RemoveBlocked(list));
    }
    if (replace.asked()) {
      new RedisCorrections(steps).addAppFigures();
    } else {
      figures
          .views()
          .ifPresent(views -> RankingWrites.TOP_TOPICS.add(steps, views.scores(), 1, maxAge));
      figures.searches().ifPresent(searches -> writeSearches(steps, searches));
      figures
          .calls()
          .ifPresent(
              calls ->
                  steps.add(
                      "counts",
                      calls.totals(),
                      (writer, total) ->
                          writer.count(total.counter(), total.day(), total.count())));
    }
    figures.measure(Tables.SECONDS).ifPresent(seconds -> writeSeconds(steps, seconds));
    steps.add("tallies", figures.accounts(), (writer, sum) -> writer.tally(sum.stored(settings)));
    describeInput(steps, RedisServer::new);
  }

  private Catalog withPause(Catalog catalog, Figures figures) {
    return figures.searches().isEmpty()
        ? catalog
        : catalog.with(Stages.TYPING_PAUSE, typingPause());
  }

  /** An entry of its own, so that a run without searches leaves it alone. */
  private Catalog withMinUsers(Catalog catalog, Figures figures) {
    return figures.searches().isEmpty()
        ? catalog
        : catalog.with(Privacy.MIN_USERS, Integer.toString(minUsers));
  }

  private <T> void writeSeconds(WriteSteps<RedisWriter> steps, Rows<T> seconds) {
    Layout<T> layout = seconds.layout();
    ForgetWatch forgotten = run.forgotten();
    ZoneId zone = run.zone();
    PCollection<Void> written =
        steps.correct(
            "liveStates",
            StreamName.FRAMES,
            seconds.values(),
            (writer, block, days) ->
                forgotten
                    .without(days.rowsIn(layout, block, zone).toList())
                    .forEach(writer::second));
    if (replace.asked()) {
      new RedisCorrections(steps).addLiveStates(seconds, written);
    }
    if (feed) {
      FeedWrites.add(steps, steps.figures().frames().orElseThrow().seconds(), written);
    }
  }

  private void writeSearches(WriteSteps<RedisWriter> steps, Figures.OfSearches searches) {
    ZoneId zone = run.zone();
    RankingWrites.HOT_SEARCHES.add(steps, searches.scores(), minUsers, maxAge);
    searches.week().ifPresent(week -> RankingWrites.SUGGESTIONS.add(steps, week, minUsers, maxAge));
    MaxAge held = run.live() ? maxAge : null;
    ForgetWatch forgotten = run.forgotten();
    steps.add(
        "histories",
        searches.histories(),
        (writer, history) -> {
          if (!forgotten.now().hasUser(history.user())) {
            writer.history(history.user(), stored(history, zone), life(history, held));
          }
        });
  }

  /**
   * A live run writes a history again whenever Redis may have lost it. So that this does not keep
   * it for longer, its keys last no longer than the run holds it. A backlog that is older still,
   * and a replay, give the usual life.
   */
  private static Duration life(History history, @Nullable MaxAge live) {
    if (live == null) {
      return RedisKeys.HISTORY_LIFE;
    }
    long heldUntil = live.expiryMillis(history.latestMillis() + SearchLog.REACH_MILLIS);
    // The state goes up to an hour after that, and a history sent in that hour is no backlog.
    Duration left = Duration.ofMillis(heldUntil - System.currentTimeMillis()).plusHours(2);
    return left.toSeconds() > 0 && left.compareTo(RedisKeys.HISTORY_LIFE) < 0
        ? left
        : RedisKeys.HISTORY_LIFE;
  }

  static UserHistory stored(History history, ZoneId zone) {
    Map<String, UserHistory.Use> queries = new LinkedHashMap<>();
    for (History.Entry entry : history.entries()) {
      Instant last = Instant.ofEpochMilli(entry.lastTimeMillis());
      queries.put(
          entry.query(), UserHistory.Use.of(OffsetDateTime.ofInstant(last, zone), entry.count()));
    }
    return new UserHistory(history.version(), history.latestMillis(), queries);
  }
}
