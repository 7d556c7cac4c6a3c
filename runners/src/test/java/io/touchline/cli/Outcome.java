package io.touchline.cli;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What came of one {@code touchline} command, run in this JVM. */
public record Outcome(int exit, String out, String err) {
  public static Outcome of(String command, List<String> options, String... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments =
        Stream.of(List.of(command), options, List.of(more))
            .flatMap(List::stream)
            .toArray(String[]::new);
    int exit = Touchline.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    return new Outcome(exit, out.toString(), err.toString());
  }

  public static Outcome of(String command, String... options) {
    return of(command, List.of(options));
  }

  public static List<Map<String, String>> rows(Path csv) throws IOException {
    try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(csv)) {
      return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }
}
