package io.touchline.stores.folder;

import io.touchline.stores.csv.SortKey;
import io.touchline.stores.read.CallTotals;
import io.touchline.stores.read.FileErrors;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Loss;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.RecentDays;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.RejectedRecord;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.read.Series;
import io.touchline.stores.read.Suggester;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a result folder, a replay's or a live run's, and follows it as it changes. */
public final class FolderResults implements Results {

  private final RejectedFiles rejected;
  private final @Nullable Integer minUsers;

  /** Those of the rejected records, where they are known without reading these. */
  private @Nullable List<RejectedReason> reasons;

  private FolderSnapshot snapshot;

  private final Suggester suggester =
      new Suggester(() -> snapshot().written(), this::readSuggestions);

  private FolderResults(FolderSnapshot first, @Nullable Integer minUsers) {
    this.minUsers = minUsers;
    rejected = new RejectedFiles(first.root());
    snapshot = first;
  }

  /**
   * Opens a replay's or a live run's folder.
   *
   * @throws IOException if the folder holds no results
   * @throws IllegalStateException if they are of a newer format
   */
  public static FolderResults open(Path folder) throws IOException {
    return open(folder, null);
  }

  /** The same, with {@link #minUsers} in place of the run's own unless it is null. */
  public static FolderResults open(Path folder, @Nullable Integer minUsers) throws IOException {
    return new FolderResults(FolderSnapshot.read(() -> folder), minUsers);
  }

  /** The same for a folder whose files are not all in place yet. */
  public static FolderResults of(FolderView view) throws IOException {
    return new FolderResults(FolderSnapshot.read(view), null);
  }

  /** The same for a folder that may have no results yet, and is empty until it has. */
  public static FolderResults awaiting(Path folder, @Nullable Integer minUsers) {
    return new FolderResults(FolderSnapshot.none(() -> folder), minUsers);
  }

  /** The figures of a season as its next {@link Commit} will leave them, for its report. */
  public static FolderResults preview(
      Path folder, Set<String> dropped, List<RejectedReason> reasons) throws IOException {
    FolderResults results = of(new CommitView(folder.resolve(Commit.NEW), folder, dropped));
    results.reasons = reasons;
    return results;
  }

  @Override
  public Page<Row> rows(String table, Filter filter, Paging paging) {
    return ofOneRun(
        now -> {
          PageBuilder page = new PageBuilder(paging);
          now.file(table).ifPresent(file -> file.fill(page, filter));
          now.shards(table).ifPresent(shards -> shards.fill(page, filter));
          return page.page();
        });
  }

  @Override
  public void read(Series series, Series.Receiver receiver) {
    FolderSnapshot now = snapshot();
    if (now.live()) {
      Results.super.read(series, receiver);
    } else {
      now.shards(series.table()).ifPresent(shards -> shards.read(series, receiver));
    }
  }

  @Override
  public Page<String> fields(Paging paging) {
    FolderSnapshot now = snapshot();
    Stream<String> fields =
        Stream.concat(
            now.file(Tables.SESSIONS).stream().flatMap(TableFile::ids),
            now.shards(Tables.SECONDS).stream().flatMap(ShardedTable::fields));
    return Page.of(fields.distinct().sorted(), paging);
  }

  @Override
  public List<Row> latest(String field) {
    return ofOneRun(
        now -> now.shards(Tables.SECONDS).map(shards -> shards.latest(field)).orElse(List.of()));
  }

  @Override
  public Page<String> cities(Paging paging) {
    return ids(Tables.TOP_TOPICS, paging);
  }

  @Override
  public Page<LocalDate> topicDays(String city, Paging paging) {
    return days(file(Tables.TOP_TOPICS).flatMap(file -> file.lastOfEach(city)), paging);
  }

  @Override
  public List<Row> topTopics(String city, LocalDate day, int most) {
    return file(Tables.TOP_TOPICS).flatMap(file -> file.rows(most, city, day).stream()).toList();
  }

  @Override
  public List<Row> spareTopics(String city, LocalDate day) {
    return file(Tables.SPARE_TOPICS)
        .flatMap(file -> file.rows(Paging.MOST, city, day).stream())
        .toList();
  }

  @Override
  public int minUsers() {
    return minUsers != null ? minUsers : setting(Privacy.MIN_USERS, Privacy.DEFAULT_MIN_USERS);
  }

  @Override
  public Page<LocalDate> searchDays(Paging paging) {
    return days(
        file(Tables.HOT_SEARCHES)
            .flatMap(file -> file.lastOfEach())
            .filter(last -> !hotSearches(last.day("day"), 1).isEmpty()),
        paging);
  }

  @Override
  public List<Row> hotSearches(LocalDate day, int most) {
    return searches(Tables.HOT_SEARCHES, day, most);
  }

  @Override
  public List<Row> spareSearches(LocalDate day) {
    return searches(Tables.SPARE_SEARCHES, day, Paging.MOST);
  }

  private List<Row> searches(Table table, LocalDate day, int most) {
    int least = minUsers();
    return file(table)
        .flatMap(file -> file.rows(most, day).stream())
        .takeWhile(row -> row.number("users") >= least)
        .toList();
  }

  @Override
  public List<Row> history(String user) {
    return file(Tables.SEARCH_HISTORY)
        .filter(file -> !Privacy.isShared(user))
        .flatMap(file -> file.rows(Paging.MOST, user).stream())
        .toList();
  }

  @Override
  public Stream<String> suggestions(QueryPrefix prefix) {
    return suggester.matching(prefix, minUsers());
  }

  /** A folder of the first release has only each day's few hot searches. */
  private void readSuggestions(ObjLongConsumer<String> out) {
    // So that no request has to find the rows of a new file of histories.
    var unused = history("");
    Consumer<Row> add = row -> out.accept(row.text("query"), (long) row.number("users"));
    Optional<TableFile> week = file(Tables.SUGGESTIONS).findFirst();
    if (week.isPresent()) {
      week.get().forEach(add);
      return;
    }
    RecentDays.of(this).ofSearches().findFirst().stream()
        .flatMap(last -> last.minusDays(Suggester.DAYS - 1L).datesUntil(last.plusDays(1)))
        .forEach(day -> hotSearches(day, Integer.MAX_VALUE).forEach(add));
  }

  @Override
  public Page<String> counters(Paging paging) {
    return ids(Tables.COUNTS, paging);
  }

  @Override
  public Optional<Instant> lastCount(String counter) {
    byte[] tomorrow = SortKey.of(counter, LocalDate.now(health().zone()).plusDays(1));
    return file(Tables.COUNTS)
        .flatMap(file -> file.lastBefore(tomorrow, counter).stream())
        .map(row -> row.time("time").toInstant())
        .findFirst();
  }

  @Override
  public Page<Row> counts(String counter, Instant from, Instant to, Paging paging) {
    Filter range = new Filter(null, null, from, to);
    PageBuilder page = new PageBuilder(paging);
    // A row's day is that of the moment before its time, in whichever zone.
    byte[] first = SortKey.of(counter, LocalDate.ofInstant(from.minusMillis(1), ZoneOffset.MIN));
    byte[] last = SortKey.of(counter, LocalDate.ofInstant(to, ZoneOffset.MAX));
    file(Tables.COUNTS).forEach(file -> file.fill(page, first, last, range));
    return page.page();
  }

  @Override
  public CallTotals callTotals(String counter, LocalDate day) {
    return CallTotals.of(
        day,
        file(Tables.COUNTS)
            .findFirst()
            .map(file -> file.lastOfEach(counter))
            .orElseGet(Stream::empty)
            .takeWhile(row -> !row.day("day").isBefore(day.withDayOfMonth(1))));
  }

  @Override
  public Health health() {
    FolderSnapshot now = snapshot();
    List<RunTally> tallies = now.summary().tallies();
    try {
      List<Loss> losses =
          now.live() ? LossFiles.read(new LocalStorage(now.root())) : Health.lossesOf(tallies);
      return new Health(now.live(), now.lastWrite(), tallies, now.summary().settings(), losses);
    } catch (IOException e) {
      throw FileErrors.unchecked(e);
    }
  }

  @Override
  public Page<RejectedRecord> rejected(
      @Nullable String stream, @Nullable String why, Paging paging) {
    return rejected.page(stream, why, paging);
  }

  @Override
  public List<RejectedReason> rejectedReasons() {
    return reasons != null ? reasons : rejected.reasons();
  }

  @Override
  public Map<String, String> absent() {
    Map<String, String> absent = new TreeMap<>();
    if (snapshot().live()) {
      for (String part : List.of("sessions", "views", "searches", "calls", "tallies")) {
        absent.put(
            part,
            "A live run's folder holds only per-second rows and rejected records; serve its --redis and --mongo to see the rest.");
      }
    }
    return absent;
  }

  /** No file stays open between calls. */
  @Override
  public void close() {
    suggester.close();
  }

  private Stream<TableFile> file(Table table) {
    return snapshot().file(table.name()).stream();
  }

  private Page<String> ids(Table table, Paging paging) {
    return file(table).findFirst().map(file -> file.ids(paging)).orElse(Page.empty());
  }

  private static Page<LocalDate> days(Stream<Row> rows, Paging paging) {
    return Page.of(rows.map(row -> row.day("day")), paging);
  }

  /** Asks again if the folder has changed meanwhile, since the answer is from several files. */
  @SuppressWarnings("ReferenceEquality")
  private <T> T ofOneRun(Function<FolderSnapshot, T> question) {
    while (true) {
      FolderSnapshot now = snapshot();
      try {
        T answer = question.apply(now);
        if (snapshot() == now) {
          return answer;
        }
      } catch (UncheckedIOException e) {
        if (snapshot() == now) {
          throw e;
        }
      }
    }
  }

  private synchronized FolderSnapshot snapshot() {
    try {
      if (!snapshot.isCurrent()) {
        snapshot = FolderSnapshot.read(snapshot.view());
      }
      return snapshot;
    } catch (IOException e) {
      throw FileErrors.unchecked(e);
    }
  }
}
