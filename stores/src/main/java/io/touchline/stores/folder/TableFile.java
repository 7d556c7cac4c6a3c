package io.touchline.stores.folder;

import io.touchline.stores.csv.SortKey;
import io.touchline.stores.csv.SortedCsv;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Page;
import io.touchline.stores.read.Paging;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One CSV file of a result folder, whose rows are looked up by the values of their first cells. */
final class TableFile {
  /** No row with a start outlasts its club day. */
  private static final Duration LONGEST_ROW = Duration.ofDays(2);

  private static final Comparator<String> BY_KEY =
      Comparator.comparing(id -> SortKey.of(id), Arrays::compareUnsigned);

  private final String name;
  private final Table table;
  private final SortedCsv csv;

  TableFile(Path path, Table table) {
    this(path, table, null);
  }

  /**
   * @param held what is read in place of the file, if anything
   */
  TableFile(Path path, Table table, byte @Nullable [] held) {
    this.table = table;
    name = String.valueOf(path.getFileName());
    csv = new SortedCsv(path, table, held);
  }

  /** Adds rows of a measures' table to the page, looking only where the filter's ids can be. */
  void fill(PageBuilder page, Filter filter) {
    List<String> names = table.names();
    if (filter.field() == null || names.indexOf("field") != 0 || table.keyColumns() < 2) {
      fill(page, SortKey.of(), filter);
    } else if (filter.from() != null
        && filter.to() != null
        && table.keyColumns() > 2
        && names.subList(1, 3).equals(List.of("tag", "start"))) {
      fillRange(page, filter.field(), filter.from(), filter.to(), filter);
    } else if (filter.tag() == null || !List.of("tag", "team").contains(names.get(1))) {
      fill(page, SortKey.of(filter.field()), filter);
    } else {
      fill(page, SortKey.of(filter.field(), filter.tag()), filter);
    }
  }

  /** Goes to the range's place among each tag's rows, so that a long season costs no more. */
  private void fillRange(PageBuilder page, String field, Instant from, Instant to, Filter filter) {
    OffsetDateTime first = from.minus(LONGEST_ROW).atOffset(ZoneOffset.UTC);
    OffsetDateTime last = to.atOffset(ZoneOffset.UTC);
    Stream<String> tags =
        filter.tag() != null
            ? Stream.of(filter.tag())
            : lastOfEach(field).map(row -> row.text("tag")).sorted(BY_KEY);
    tags.takeWhile(tag -> page.isOpen())
        .forEach(
            tag -> fill(page, SortKey.of(field, tag, first), SortKey.of(field, tag, last), filter));
  }

  private void fill(PageBuilder page, byte[] prefix, Filter filter) {
    fill(page, prefix, prefix, filter);
  }

  /** Adds rows from those whose key begins with {@code first} to those with {@code last}. */
  void fill(PageBuilder page, byte[] first, byte[] last, Filter filter) {
    csv.scan(page.start(name, first), SortKey.after(last), filter, row -> page.add(name, row));
  }

  /** The first {@code most} rows that begin with these cells. */
  List<Row> rows(int most, Object... cells) {
    List<Row> rows = new ArrayList<>();
    byte[] prefix = SortKey.of(cells);
    csv.scan(prefix, SortKey.after(prefix), Filter.ALL, row -> rows.size() < most && rows.add(row));
    return rows;
  }

  void forEach(Consumer<Row> action) {
    csv.scan(
        SortKey.of(),
        SortKey.after(SortKey.of()),
        Filter.ALL,
        row -> {
          action.accept(row);
          return true;
        });
  }

  /** The distinct ids in the first column, in order. */
  Stream<String> ids() {
    return ids(SortKey.of());
  }

  /**
   * A page of {@link #ids}. Its cursor is the next id, so a late page costs no more than the first.
   */
  Page<String> ids(Paging paging) {
    List<String> ids =
        ids(new PageBuilder(paging).start(name, SortKey.of())).limit(paging.limit() + 1L).toList();
    return ids.size() > paging.limit()
        ? new Page<>(
            ids.subList(0, paging.limit()),
            PageBuilder.cursor(name, SortKey.of(ids.get(paging.limit()))))
        : new Page<>(ids, null);
  }

  private Stream<String> ids(byte[] from) {
    String column = table.columns().get(0).name();
    return Stream.iterate(
            csv.ceiling(from),
            Optional::isPresent,
            row -> csv.ceiling(SortKey.after(SortKey.of(row.orElseThrow().text(column)))))
        .map(row -> row.orElseThrow().text(column));
  }

  /** The last row for each value of the column that follows these cells, the greatest first. */
  Stream<Row> lastOfEach(Object... cells) {
    return Stream.iterate(
            lastBefore(SortKey.after(SortKey.of(cells)), cells),
            Optional::isPresent,
            row -> lastBefore(SortKey.of(row.orElseThrow(), cells.length + 1), cells))
        .map(Optional::orElseThrow);
  }

  /** The last row below a key, if it begins with these cells. */
  Optional<Row> lastBefore(byte[] key, Object... cells) {
    return csv.lower(key)
        .filter(row -> row.values().subList(0, cells.length).equals(List.of(cells)));
  }
}
