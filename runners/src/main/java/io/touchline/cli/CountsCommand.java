package io.touchline.cli;

import io.touchline.stores.read.Page;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "counts",
    description = "Shows the calls so far in each day; by default a counter's last seven days.")
final class CountsCommand extends QueryCommand {
  private static final Duration WEEK = Duration.ofDays(7);

  @Option(names = "--counter", description = "One counter; by default all.")
  private @Nullable String counter;

  @Mixin private RangeOptions range;

  @Override
  Stream<Row> ask(Results results) {
    Instant from = range.from(results);
    Instant to = range.to(results);
    return (counter == null ? Page.all(results::counters) : Stream.of(counter))
        .flatMap(each -> rows(results, each, from, to));
  }

  @Override
  String nothingFound() {
    return "No counts found. A run with --calls writes them to --out and --mongo.";
  }

  private static Stream<Row> rows(
      Results results, String counter, @Nullable Instant from, @Nullable Instant to) {
    Instant last = to == null ? results.lastCount(counter).orElse(null) : to;
    if (last == null || (to == null && from != null && from.isAfter(last))) {
      return Stream.empty();
    }
    Instant first = from == null ? last.minus(WEEK) : from;
    return Page.all(paging -> results.counts(counter, first, last, paging));
  }
}
