package io.touchline.cli;

import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "hot", description = "Shows what most users searched for on a day.")
final class HotCommand extends QueryCommand {
  @Option(names = "--day", description = "As 2024-03-31; by default the last with a search.")
  private @Nullable String day;

  @Option(names = "--topN", paramLabel = "N", description = "How many; by default as in the run.")
  private @Nullable Integer topN;

  @Override
  Stream<Row> ask(Results results) {
    int most = topN(topN, results);
    List<LocalDate> days =
        day == null
            ? results.searchDays(Paging.first(1)).items()
            : List.of(RangeOptions.day("--day", day));
    return days.stream().flatMap(each -> results.hotSearches(each, most).stream());
  }

  @Override
  String nothingFound() {
    return "No hot searches found. A run with --searches writes them to --out and --redis.";
  }
}
