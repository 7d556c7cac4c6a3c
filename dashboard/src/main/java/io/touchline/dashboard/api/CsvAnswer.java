package io.touchline.dashboard.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import io.touchline.stores.csv.CsvCells;
import io.touchline.stores.csv.FormulaEscape;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list as CSV for Excel and Power BI. They cannot follow a cursor, so it holds all pages unless a
 * limit is given. It is gathered in a temporary file, so that a store which fails halfway gives an
 * error and not a short list.
 */
final class CsvAnswer {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The columns where no row names them: in a list of plain values, and in an empty list. */
  private static final Map<String, List<String>> COLUMNS =
      Map.of(
          "fields",
          List.of("field"),
          "cities",
          List.of("city"),
          "counters",
          List.of("counter"),
          "topic_days",
          List.of("day"),
          "search_days",
          List.of("day"),
          "top_topics",
          Tables.TOP_TOPICS.names(),
          "hot_searches",
          Tables.HOT_SEARCHES.names(),
          "history",
          Tables.SEARCH_HISTORY.names(),
          SuggestRoute.NAME,
          SuggestRoute.SHAPE.names(),
          "counts",
          Tables.COUNTS.names());

  private final Writer out;
  private List<String> columns;
  private boolean begun;

  private CsvAnswer(Writer out, List<String> columns) {
    this.out = out;
    this.columns = columns;
  }

  static void send(
      Route route, Results results, RequestParameters asked, RowBudget budget, Context request)
      throws IOException, InterruptedException {
    boolean whole = asked.optional("limit") == null;
    RequestParameters page = whole ? asked.with("limit", Integer.toString(Paging.MOST)) : asked;
    String picked = asked.optional("columns");
    List<String> columns =
        picked == null
            ? COLUMNS.getOrDefault(route.name(), List.of())
            : List.of(picked.split(" *, *"));
    FileChannel file =
        FileChannel.open(Files.createTempFile("touchline-", ".csv"), READ, WRITE, DELETE_ON_CLOSE);
    try {
      CsvAnswer csv =
          new CsvAnswer(
              Channels.newWriter(
                  file, UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE), -1),
              columns);
      long left = whole ? Long.MAX_VALUE : asked.paging().limit();
      while (left > 0) {
        try (RowBudget.Share unused = budget.take(page.paging().limit())) {
          Paged answer = (Paged) route.answer().apply(results, page);
          for (Object item :
              answer.items().subList(0, (int) Math.min(left, answer.items().size()))) {
            csv.add(item);
          }
          String next = answer.next();
          left = next == null ? 0 : left - answer.items().size();
          page = next == null ? page : page.with("cursor", next);
        }
      }
      csv.finish();
      request.contentType("text/csv;charset=utf-8");
      request.header("Content-Disposition", "attachment; filename=" + route.name() + ".csv");
      // The server closes the file when it has been sent.
      request.result(Channels.newInputStream(file.position(0)));
    } catch (IOException | InterruptedException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private void add(Object item) throws IOException {
    if (item instanceof String value) {
      begin();
      line(Stream.of(value));
      return;
    }
    Map<?, ?> cells = item instanceof Map<?, ?> row ? row : JSON.convertValue(item, Map.class);
    if (!begun) {
      columns = cells.keySet().stream().map(Object::toString).toList();
    }
    begin();
    line(columns.stream().map(cells::get));
  }

  private void finish() throws IOException {
    begin();
    out.flush();
  }

  /** Without the byte-order mark, Excel misreads every letter that is not ASCII. */
  private void begin() throws IOException {
    if (!begun) {
      begun = true;
      out.write('\uFEFF');
      line(columns.stream());
    }
  }

  private void line(Stream<? extends @Nullable Object> values) throws IOException {
    out.write(values.map(CsvAnswer::cell).collect(Collectors.joining(",", "", "\r\n")));
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Double decimal) {
      return Double.isFinite(decimal) ? BigDecimal.valueOf(decimal).toPlainString() : "";
    } else if (value instanceof String text) {
      // A spreadsheet may also take a full-width sign, or one after spaces, for a formula's start.
      String seen = Normalizer.normalize(text, Normalizer.Form.NFKC).stripLeading();
      boolean formula = !FormulaEscape.guard(seen).equals(seen);
      return CsvCells.quoted(formula ? "'" + text : FormulaEscape.guard(text));
    }
    return Objects.toString(value, "");
  }
}
