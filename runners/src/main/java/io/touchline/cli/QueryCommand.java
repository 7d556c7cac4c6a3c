package io.touchline.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.touchline.stores.read.Loss;
import io.touchline.stores.read.Losses;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that asks the results one question, and prints the answer as it comes. */
abstract class QueryCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private StoreOptions store;

  @Option(names = "--json", description = "Print a JSON array in place of a table.")
  private boolean json;

  abstract Stream<Row> ask(Results results);

  /** The name of the table that the rows are of. */
  abstract String table();

  /**
   * The losses that the answer suffers from beyond those of its rows, since rows may be missing.
   */
  List<Loss> ofQuestion(Losses losses, Results results, boolean hasRows) {
    return hasRows ? List.of() : losses.all();
  }

  /** Says why there may be no rows. */
  abstract String nothingFound(Results results);

  /** The {@code --minUsers} that was given, in a command that has it. */
  @Nullable Integer minUsers() {
    return null;
  }

  /** What the command shows of the stored results. */
  Results shown(Results stored) {
    return stored;
  }

  /** The columns to print; none means all. */
  List<String> columns(List<Row> rows, boolean asJson) {
    return List.of();
  }

  @Override
  public final Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    try (Results results = shown(store.open(minUsers()))) {
      Losses losses = results.losses(table());
      Printer printer = new Printer(out, losses);
      // Pushed, since an iterator would gather the answers for a whole page of ids first.
      var unused = ask(results).allMatch(printer::add);
      boolean hasRows = printer.finish() > 0;
      out.flush();
      if (!hasRows) {
        spec.commandLine().getErr().println(TerminalText.escape(nothingFound(results)));
        spec.commandLine().getErr().flush();
      }
      printer.printLosses(ofQuestion(losses, results, hasRows));
    }
    return 0;
  }

  /** The {@code --topN} that was given, or else the run's own. */
  static int topN(@Nullable Integer given, Results results) {
    int topN = given == null ? results.setting("topN", 5) : given;
    if (given != null && (topN < 1 || topN > Paging.MOST)) {
      throw new IllegalArgumentException("--topN must be 1 to " + Paging.MOST + ", not " + topN);
    }
    return topN;
  }

  /**
   * Prints a page at a time, so a long answer comes as several tables and need not fit in memory.
   */
  private final class Printer {
    private final ObjectMapper mapper = new ObjectMapper();
    private final List<Row> page = new ArrayList<>();
    private final PrintWriter out;
    private final Losses losses;
    private final Set<Loss> met = new HashSet<>();
    private long printed;

    Printer(PrintWriter out, Losses losses) {
      this.losses = losses;
      this.out = out;
    }

    /** False once nobody reads the output. */
    boolean add(Row row) {
      page.add(row);
      met.addAll(losses.of(row));
      if (page.size() < Paging.MOST) {
        return true;
      }
      printPage();
      return !out.checkError();
    }

    /** Returns how many rows there were. */
    long finish() {
      printPage();
      if (json) {
        out.println(printed == 0 ? "[]" : "\n]");
      }
      return printed;
    }

    /** Says which losses the rows have met, and these too. JSON stays alone on standard output. */
    void printLosses(List<Loss> more) {
      met.addAll(more);
      PrintWriter to = json ? spec.commandLine().getErr() : out;
      losses.all().stream()
          .filter(met::contains)
          .forEach(loss -> to.println(TerminalText.escape(loss.sentence())));
      to.flush();
    }

    private void printPage() {
      if (json) {
        page.forEach(this::printJson);
      } else if (!page.isEmpty()) {
        TextTable.print(out, page, columns(page, false).toArray(String[]::new));
        printed += page.size();
      }
      page.clear();
    }

    private void printJson(Row row) {
      Map<String, @Nullable Object> cells = row.toJson();
      List<String> wanted = columns(List.of(row), true);
      if (!wanted.isEmpty()) {
        cells.keySet().retainAll(wanted);
      }
      if (!losses.of(row).isEmpty()) {
        cells.put("incomplete", true);
      }
      out.print(printed++ == 0 ? "[\n  " : ",\n  ");
      out.print(TerminalText.escape(mapper.valueToTree(cells).toString()));
    }
  }
}
