package io.touchline.cli;

import io.touchline.dashboard.Dashboard;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code touchline serve}. */
@Command(
    name = "serve",
    header = "Serves the dashboard and the read API, over a result folder or Redis and MongoDB.",
    footer = "%nExample: touchline serve --out=results")
final class ServeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin StoreOptions store;
  @Mixin ListOptions lists;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen (${DEFAULT-VALUE}). Any address but loopback needs a token.")
  String host = Dashboard.Settings.LOOPBACK;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port (${DEFAULT-VALUE}); 0 takes any that is free.")
  int port = 8080;

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description =
          "What callers must present. Better set in TOUCHLINE_TOKEN, since other users of a"
              + " machine can list a command's options.")
  @Nullable String token;

  @Option(
      names = "--appToken",
      paramLabel = "TOKEN",
      description =
          "A second token, which opens only topics, searches and counts. Better set in TOUCHLINE_APP_TOKEN.")
  @Nullable String appToken;

  @Option(names = "--minUsers", paramLabel = "N", description = StoreOptions.MIN_USERS_HELP)
  @Nullable Integer minUsers;

  @Option(
      names = "--edit",
      description = "Lets the page change --out, which is a season, or an empty or a new folder.")
  boolean edit;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Dashboard.Settings settings =
        new Dashboard.Settings(
            host,
            port,
            token != null ? token : System.getenv("TOUCHLINE_TOKEN"),
            appToken != null ? appToken : System.getenv("TOUCHLINE_APP_TOKEN"),
            System.getenv("TOUCHLINE_METRICS_TOKEN"));
    CountDownLatch stopped = new CountDownLatch(1);
    try (EditedSeason season = edit ? new EditedSeason(store.season()) : null;
        Results results = lists.shown(edit ? store.openSeason(minUsers) : store.open(minUsers))) {
      // Names a wrong address or password now; a store that goes down later shows on the page.
      results.health();
      try (Dashboard dashboard =
              Dashboard.start(results, settings, season == null ? null : season.desk());
          StopSignal signal = new StopSignal(stopped::countDown)) {
        spec.commandLine()
            .getOut()
            .println("The dashboard is at " + dashboard.uri() + " (Ctrl-C stops it)");
        if (season != null) {
          season.warmUp();
        }
        stopped.await();
      }
    }
    return 0;
  }
}
