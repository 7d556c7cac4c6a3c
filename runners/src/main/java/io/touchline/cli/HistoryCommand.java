package io.touchline.cli;

import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "history", description = "Shows a user's recent searches, the newest first.")
final class HistoryCommand extends QueryCommand {
  @Option(names = "--user", required = true, description = "The user's key.")
  private String user = "";

  @Override
  Stream<Row> ask(Results results) {
    return results.history(user.strip()).stream();
  }

  @Override
  String nothingFound() {
    return "No history found for "
        + user
        + ". A run with --searches writes it to --out and --redis.";
  }
}
