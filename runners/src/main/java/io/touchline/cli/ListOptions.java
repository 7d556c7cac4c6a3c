package io.touchline.cli;

import io.touchline.pipelines.lists.ShownResults;
import io.touchline.stores.read.Results;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command leaves out of the lists of topics and queries, and adds to them. */
final class ListOptions {
  @Option(
      names = "--blocklist",
      paramLabel = "FILE",
      description = "Queries, words and topics that no list shows, one to a line.")
  private @Nullable String blocklist;

  @Option(
      names = "--topicTitles",
      paramLabel = "FILE",
      description = "A CSV file with the columns topic and title.")
  private @Nullable String topicTitles;

  Results shown(Results stored) {
    return ShownResults.of(stored, blocklist, topicTitles);
  }
}
