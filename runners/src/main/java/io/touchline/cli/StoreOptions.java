package io.touchline.cli;

import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.read.Results;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command reads results: a result folder, or Redis and MongoDB. */
final class StoreOptions {
  @Option(names = "--out", paramLabel = "FOLDER", description = "The result folder to read.")
  private @Nullable String out;

  @Option(names = "--redis", paramLabel = "URI", description = "The Redis to read: redis://host.")
  private @Nullable String redis;

  @Option(
      names = "--mongo",
      paramLabel = "URI",
      description = "The MongoDB to read: mongodb://host/database.")
  private @Nullable String mongo;

  Results open() throws IOException {
    boolean servers = redis != null || mongo != null;
    if (servers == (out != null)) {
      throw new IllegalArgumentException(
          "say where the results are: either --out=FOLDER, or --redis=URI and --mongo=URI");
    } else if (out == null) {
      return ServerResults.open(redis, mongo);
    } else if (out.contains("://")) {
      throw new IllegalArgumentException(
          "--out must be on this machine to be read; copy the folder here first");
    }
    return FolderResults.open(Path.of(out));
  }
}
