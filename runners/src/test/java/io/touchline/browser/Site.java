package io.touchline.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.touchline.cli.Outcome;
import io.touchline.dashboard.Dashboard;
import io.touchline.stores.folder.FolderResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The results of a real replay, to be seen through either door and compared with its files. */
record Site(Path out, Dashboard dashboard) implements AutoCloseable {
  static final Dashboard.Settings ANY_PORT = new Dashboard.Settings("127.0.0.1", 0, null);

  enum Door {
    SERVER,
    REPORT
  }

  static Site replay(Path out, List<String> options) throws IOException {
    run("run", options, "--out=" + out);
    return new Site(out, Dashboard.start(FolderResults.open(out), ANY_PORT));
  }

  static void run(String command, List<String> options, String... more) {
    Outcome outcome = Outcome.of(command, options, more);
    assertThat(outcome.exit()).as(outcome.err()).isZero();
  }

  String address(Door door, String view) {
    return (door == Door.SERVER ? dashboard.uri() : out.resolve("report.html").toUri()) + view;
  }

  /**
   * The rows of a file, or of a folder of shards, that have these cells: column, value, and so on.
   */
  List<Map<String, String>> rows(String name, String... cells) throws IOException {
    List<Map<String, String>> rows = new ArrayList<>();
    try (Stream<Path> files = Files.walk(out.resolve(name))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".csv")).sorted().toList()) {
        rows.addAll(read(file));
      }
    }
    for (int i = 0; i < cells.length; i += 2) {
      String column = cells[i];
      String value = cells[i + 1];
      rows.removeIf(row -> !value.equals(row.get(column)));
    }
    assertThat(rows).as("%s with %s", name, List.of(cells)).isNotEmpty();
    return rows;
  }

  static List<Map<String, String>> read(Path file) throws IOException {
    try (var csv = CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(file)) {
      return csv.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }

  /** A figure on the page, perhaps with its unit, is the file's to the places that it shows. */
  static void assertShows(String shown, String inFile) {
    String figure = shown.replace(",", "").split(" ", -1)[0];
    if (inFile.isEmpty()) {
      assertThat(figure).isEqualTo("–");
      return;
    }
    String[] clock = figure.split(":", -1);
    double value = Double.parseDouble(clock[0]);
    value = clock.length == 2 ? value * 60 + Integer.parseInt(clock[1]) : value;
    int places = figure.contains(".") ? figure.length() - figure.indexOf('.') - 1 : 0;
    assertThat(value).isCloseTo(Double.parseDouble(inFile), within(0.501 / Math.pow(10, places)));
  }

  @Override
  public void close() {
    dashboard.close();
  }
}
