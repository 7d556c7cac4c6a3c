package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Sorts.descending;

import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Health;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.RejectedRecord;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what {@link MongoWriter} wrote. Safe for many threads. */
public final class MongoReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MongoReader.class);

  /** True of every row. MongoDB uses an index only for a query that names its first field. */
  static final Bson ANY_FIELD = gte("field", "");

  /** The longest time from a start to its end: a club day on which clocks go back. */
  static final Duration LONGEST_ROW = Duration.ofHours(26);

  private final MongoServer server;
  private final AtomicBoolean warned = new AtomicBoolean();

  public MongoReader(ServerAddress address) {
    server = new MongoServer(address);
  }

  public Page<Row> rows(String name, Filter filter, Paging paging) {
    return server.read(
        catalog ->
            catalog
                .table(name)
                .map(
                    table ->
                        page(table, Documents.key(table), query(table, filter), paging, catalog))
                .orElse(Page.empty()));
  }

  public List<String> fields() {
    return server.read(catalog -> distinct(Tables.SECONDS, "field"));
  }

  /** The newest per-second row of each tag that has been on the field, by tag. */
  public List<Row> latest(String field) {
    return server.read(
        catalog -> {
          ZoneId zone = catalog.zone();
          // In the order of the key's index, MongoDB reads only one document for each tag.
          return catalog
              .table(Tables.SECONDS)
              .map(
                  table ->
                      aggregate(
                          Tables.SECONDS,
                          tag -> Documents.row(table, tag.get("row", Document.class), zone),
                          Aggregates.match(eq("field", field)),
                          Aggregates.sort(descending("field", "tag", "time")),
                          Aggregates.group("$tag", Accumulators.first("row", "$$ROOT")),
                          Aggregates.sort(Sorts.ascending(Documents.ID))))
              .orElse(List.of());
        });
  }

  public List<String> cities() {
    return readTopTopics(() -> distinct(Documents.TOP_TOPICS, "city"));
  }

  /** Newest first. */
  public List<LocalDate> topicDays(String city) {
    return readTopTopics(
        () ->
            aggregate(
                Documents.TOP_TOPICS,
                ranking -> LocalDate.parse(ranking.getString("day")),
                Aggregates.match(eq("city", city)),
                Aggregates.sort(descending("day")),
                Aggregates.project(new Document("day", 1))));
  }

  public List<Row> topTopics(String city, LocalDate day, int most) {
    Bson wanted = Aggregates.match(and(eq("city", city), eq("day", day.toString())));
    return readTopTopics(() -> aggregate(Documents.TOP_TOPICS, TopTopicDocuments::rows, wanted))
        .stream()
        .flatMap(rows -> rows)
        .limit(Math.max(0, most))
        .toList();
  }

  public List<String> counters() {
    return server.read(catalog -> distinct(Documents.COUNTS, "counter"));
  }

  public Optional<Instant> lastCount(String counter) {
    return server.read(
        catalog -> {
          Instant endOfToday =
              LocalDate.now(catalog.zone()).plusDays(1).atStartOfDay(catalog.zone()).toInstant();
          return newestTime(Documents.COUNTS, and(eq("counter", counter), lte("time", endOfToday)));
        });
  }

  public Page<Row> counts(String counter, Instant from, Instant to, Paging paging) {
    Bson range = and(eq("counter", counter), gte("time", from), lte("time", to));
    return server.read(catalog -> page(Tables.COUNTS, List.of("time"), range, paging, catalog));
  }

  /** The newest row of each day of a month, up to this day. */
  public List<Row> monthCounts(String counter, LocalDate last) {
    return server.read(
        catalog -> {
          ZoneId zone = catalog.zone();
          Map<Instant, LocalDate> open = new HashMap<>();
          last.withDayOfMonth(1)
              .datesUntil(last.plusDays(1))
              .forEach(day -> open.put(day.plusDays(1).atStartOfDay(zone).toInstant(), day));
          // A day that has ended has its total in one known row, so only the others are searched.
          List<Row> rows =
              newestOfEachDay(and(eq("counter", counter), Filters.in("time", open.keySet())), zone);
          rows.forEach(row -> open.remove(row.time("time").toInstant()));
          List<Bson> days = new ArrayList<>();
          open.forEach(
              (end, day) ->
                  days.add(
                      and(
                          eq("counter", counter),
                          Filters.gt("time", day.atStartOfDay(zone).toInstant()),
                          lte("time", end))));
          if (!days.isEmpty()) {
            rows.addAll(newestOfEachDay(Filters.or(days), zone));
          }
          return rows;
        });
  }

  private List<Row> newestOfEachDay(Bson counts, ZoneId zone) {
    return aggregate(
        Documents.COUNTS,
        day -> Documents.row(Tables.COUNTS, day.get("row", Document.class), zone),
        Aggregates.match(counts),
        Aggregates.sort(descending("time")),
        Aggregates.group("$day", Accumulators.first("row", "$$ROOT")));
  }

  public Health health() {
    return server.read(catalog -> catalog.health(server.tallies()));
  }

  public Page<RejectedRecord> rejected(
      @Nullable String stream, @Nullable String why, Paging paging) {
    Bson wanted =
        and(
            stream == null ? gte("stream", "") : eq("stream", stream),
            why == null
                ? Filters.empty()
                : and(
                    eq("kind", RejectedRecord.kindOf(why)),
                    Filters.regex("reason", RejectedReason.matching(why).pattern())));
    Pager pager =
        new Pager(server.collection(Documents.REJECTED), List.of("stream", "kind", Documents.ID));
    return server.read(catalog -> pager.page(wanted, paging, Documents::rejected));
  }

  /** The stored records by kind: those of every run, and identical ones once. */
  public List<RejectedReason> rejectedKinds() {
    return server.read(
        catalog ->
            aggregate(
                Documents.REJECTED,
                MongoReader::rejectedCount,
                // Sorting first lets the index answer alone, with no payload read.
                Aggregates.sort(Sorts.ascending("stream", "kind")),
                Aggregates.group(
                    new Document("stream", "$stream").append("kind", "$kind"),
                    Accumulators.sum("count", 1L)),
                Aggregates.sort(
                    Sorts.orderBy(descending("count"), Sorts.ascending(Documents.ID)))));
  }

  @Override
  public void close() {
    server.close();
  }

  /** If an older release left top topics out, an empty answer is refused and any other flagged. */
  private <T> List<T> readTopTopics(Supplier<List<T>> question) {
    return server.read(
        catalog -> {
          List<T> answer = question.get();
          Optional<String> missing = TopTopicDocuments.missing(server, catalog);
          if (missing.isPresent() && answer.isEmpty()) {
            throw new IllegalStateException(missing.get());
          } else if (missing.isPresent() && !warned.getAndSet(true)) {
            LOG.warn(missing.get());
          }
          return answer;
        });
  }

  private Page<Row> page(
      Table table, List<String> key, Bson query, Paging paging, Catalog catalog) {
    ZoneId zone = catalog.zone();
    return new Pager(server.collection(table.name()), key)
        .page(query, paging, document -> Documents.row(table, document, zone));
  }

  static Bson query(Table table, Filter filter) {
    String first = table.timeColumn();
    List<Bson> all = new ArrayList<>();
    all.add(filter.field() == null ? ANY_FIELD : eq("field", filter.field()));
    if (filter.tag() != null) {
      all.add(eq(table.indexOf("tag") < 0 ? "team" : "tag", filter.tag()));
    }
    if (filter.player() != null) {
      all.add(
          Filters.or(
              eq("player", filter.player()),
              and(Filters.exists("player", false), eq("tag", filter.player()))));
    }
    if (filter.from() != null && table.indexOf("end") >= 0) {
      all.add(and(gte("end", filter.from()), gte(first, filter.from().minus(LONGEST_ROW))));
    } else if (filter.from() != null) {
      all.add(gte(first, filter.from()));
    }
    if (filter.to() != null) {
      all.add(lte(first, filter.to()));
    }
    return and(all);
  }

  private Optional<Instant> newestTime(String collection, Bson filter) {
    return Optional.ofNullable(
            server.collection(collection).find(filter).sort(descending("time")).first())
        .map(newest -> newest.getDate("time").toInstant());
  }

  private List<String> distinct(String collection, String field) {
    return aggregate(
        collection,
        group -> group.getString(Documents.ID),
        Aggregates.group("$" + field),
        Aggregates.sort(Sorts.ascending(Documents.ID)));
  }

  private <T> List<T> aggregate(String collection, Function<Document, T> item, Bson... stages) {
    return server
        .collection(collection)
        .aggregate(List.of(stages))
        .map(item::apply)
        .into(new ArrayList<>());
  }

  private static RejectedReason rejectedCount(Document group) {
    Document id = group.get(Documents.ID, Document.class);
    return new RejectedReason(id.getString("stream"), id.getString("kind"), group.getLong("count"));
  }
}
