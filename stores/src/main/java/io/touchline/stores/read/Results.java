package io.touchline.stores.read;

import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the dashboard, the report and the query commands can ask of a store. Safe for many threads.
 *
 * <p>Asking for what the store does not hold gives an empty answer. A store that cannot be read
 * throws an UncheckedIOException or an IllegalStateException, and a cursor that it did not give out
 * an IllegalArgumentException.
 */
public interface Results extends AutoCloseable {

  /**
   * Rows of one of the measures' tables, such as {@link Tables#SESSIONS} or {@link Tables#SECONDS},
   * in the order of its key. Each row carries the columns with which it was stored.
   */
  Page<Row> rows(String table, Filter filter, Paging paging);

  /** All of {@link #rows}, fetched a page at a time as the stream is read. */
  default Stream<Row> allRows(String table, Filter filter) {
    return Page.all(paging -> rows(table, filter, paging));
  }

  /** Gives a series, which a store may do without making its rows. */
  default void read(Series series, Series.Receiver receiver) {
    allRows(series.table(), series.filter())
        .forEach(
            row ->
                receiver.add(
                    row.text(row.table().columns().get(1).name()),
                    row.time("time").toInstant().toEpochMilli(),
                    series.columns().stream().mapToDouble(row::number).toArray()));
  }

  /** The fields that have sessions or seconds, sorted. */
  Page<String> fields(Paging paging);

  /** The newest row of {@link Tables#SECONDS} for each tag {@link Lately} on the field, by tag. */
  List<Row> latest(String field);

  /** The cities that have top topics, sorted. */
  Page<String> cities(Paging paging);

  /** The days on which the city has top topics, newest first. */
  Page<LocalDate> topicDays(String city, Paging paging);

  /** Rows of {@link Tables#TOP_TOPICS} by rank, {@code most} at most. */
  List<Row> topTopics(String city, LocalDate day, int most);

  /** The places after the last of {@link #topTopics}, in a store that keeps some apart. */
  default List<Row> spareTopics(String city, LocalDate day) {
    return List.of();
  }

  /**
   * How many users a query needs in one day to be a hot search: the number that this reader was
   * given, or else the run's, or else {@link Privacy#DEFAULT_MIN_USERS}.
   */
  int minUsers();

  /** The days that have hot searches, newest first. */
  Page<LocalDate> searchDays(Paging paging);

  /** Rows of {@link Tables#HOT_SEARCHES} by rank, {@code most} at most. */
  List<Row> hotSearches(LocalDate day, int most);

  /** The places after the last of {@link #hotSearches}, in a store that keeps some apart. */
  default List<Row> spareSearches(LocalDate day) {
    return List.of();
  }

  /** Rows of {@link Tables#SEARCH_HISTORY} by rank; none if it {@link Privacy#isShared}. */
  List<Row> history(String user);

  /**
   * The queries of the last seven days that {@link #minUsers} have used and that begin with a
   * prefix, the most searched first. Only the first call reads them; see {@link Suggester}.
   */
  Stream<String> suggestions(QueryPrefix prefix);

  /** The counters that have counts, sorted. */
  Page<String> counters(Paging paging);

  /**
   * The time of the counter's newest row on a day up to today, from which "the last seven days" are
   * counted.
   */
  Optional<Instant> lastCount(String counter);

  /** Rows of {@link Tables#COUNTS} by time, both ends included. */
  Page<Row> counts(String counter, Instant from, Instant to, Paging paging);

  /** The counter's calls on a day, and in that day's month up to it. */
  CallTotals callTotals(String counter, LocalDate day);

  Health health();

  /** The health of the store that gives a table's rows. */
  default Health healthOf(String table) {
    return health();
  }

  /** What is missing from the input of a table's figures. */
  default Losses losses(String table) {
    return Losses.of(healthOf(table), table);
  }

  /** A whole-number option of the run that wrote the results, such as {@code topN}. */
  default int setting(String option, int otherwise) {
    return health().setting(option, otherwise);
  }

  /**
   * Rejected records: of one stream, and of one {@link RejectedRecord#kind} or {@link
   * RejectedReason#reason}, where these are given.
   */
  Page<RejectedRecord> rejected(@Nullable String stream, @Nullable String why, Paging paging);

  /** How many records were rejected, for each stream and reason; the most first. */
  List<RejectedReason> rejectedReasons();

  /** The same for each kind of reason. */
  default List<RejectedCount> rejectedCounts() {
    return RejectedReason.byKind(rejectedReasons());
  }

  /**
   * What a store of this sort never holds, whatever the run read, each with a sentence that says
   * where to look. The names are those of streams, {@code sessions}, {@code rejected} and {@code
   * tallies}.
   */
  Map<String, String> absent();

  @Override
  void close();
}
