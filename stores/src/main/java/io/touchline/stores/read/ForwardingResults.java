package io.touchline.stores.read;

import io.touchline.stores.rows.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes every question on to a store. A subclass changes the answers to some. */
public abstract class ForwardingResults implements Results {
  private final Results stored;

  protected ForwardingResults(Results stored) {
    this.stored = stored;
  }

  @Override
  public Page<Row> rows(String table, Filter filter, Paging paging) {
    return stored.rows(table, filter, paging);
  }

  @Override
  public void read(Series series, Series.Receiver receiver) {
    stored.read(series, receiver);
  }

  @Override
  public Page<String> fields(Paging paging) {
    return stored.fields(paging);
  }

  @Override
  public List<Row> latest(String field) {
    return stored.latest(field);
  }

  @Override
  public Page<String> cities(Paging paging) {
    return stored.cities(paging);
  }

  @Override
  public Page<LocalDate> topicDays(String city, Paging paging) {
    return stored.topicDays(city, paging);
  }

  @Override
  public List<Row> topTopics(String city, LocalDate day, int most) {
    return stored.topTopics(city, day, most);
  }

  @Override
  public List<Row> spareTopics(String city, LocalDate day) {
    return stored.spareTopics(city, day);
  }

  @Override
  public int minUsers() {
    return stored.minUsers();
  }

  @Override
  public Page<LocalDate> searchDays(Paging paging) {
    return stored.searchDays(paging);
  }

  @Override
  public List<Row> hotSearches(LocalDate day, int most) {
    return stored.hotSearches(day, most);
  }

  @Override
  public List<Row> spareSearches(LocalDate day) {
    return stored.spareSearches(day);
  }

  @Override
  public List<Row> history(String user) {
    return stored.history(user);
  }

  @Override
  public Stream<String> suggestions(QueryPrefix prefix) {
    return stored.suggestions(prefix);
  }

  @Override
  public Page<String> counters(Paging paging) {
    return stored.counters(paging);
  }

  @Override
  public Optional<Instant> lastCount(String counter) {
    return stored.lastCount(counter);
  }

  @Override
  public Page<Row> counts(String counter, Instant from, Instant to, Paging paging) {
    return stored.counts(counter, from, to, paging);
  }

  @Override
  public CallTotals callTotals(String counter, LocalDate day) {
    return stored.callTotals(counter, day);
  }

  @Override
  public Health health() {
    return stored.health();
  }

  @Override
  public Health healthOf(String table) {
    return stored.healthOf(table);
  }

  @Override
  public Page<RejectedRecord> rejected(
      @Nullable String stream, @Nullable String why, Paging paging) {
    return stored.rejected(stream, why, paging);
  }

  @Override
  public List<RejectedReason> rejectedReasons() {
    return stored.rejectedReasons();
  }

  @Override
  public Map<String, String> absent() {
    return stored.absent();
  }

  @Override
  public void close() {
    stored.close();
  }
}
