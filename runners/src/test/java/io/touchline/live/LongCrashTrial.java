package io.touchline.live;

import io.touchline.simulation.Matches;
import io.touchline.simulation.Traffic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Run by dev/crash-test alone, since it takes minutes and restarts the servers. */
class LongCrashTrial {
  private static final int KILLS = 20;
  private static final Map<Integer, String> RESTART_BEFORE_KILL =
      Map.of(2, "redis", 6, "mongo", 11, "rabbitmq", 16, "kafka");
  private static final Matches MATCH = Matches.DEFAULT.withDuration(Duration.ofMinutes(10));
  private static final Traffic TRAFFIC = Traffic.DEFAULT.withEvents(20_000, 5000, 10_000);

  @Test
  void killedTwentyTimesAndWithEachServerRestartedItEndsEqualToAReplay(
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
    System.out.println("Logs and state are in " + folder);
    Random random = new Random(1);
    try (Trial trial =
        new Trial(folder, MATCH, TRAFFIC, KILLS + 2 * RESTART_BEFORE_KILL.size() + 1)) {
      StoreContents expected = trial.undisturbed();
      for (int kill = 1; kill <= KILLS; kill++) {
        LiveRun run = trial.start();
        if (kill % 4 == 0) {
          // While it restores, and a backlog builds up.
          run.await().until(() -> run.said().contains("Running live"));
        } else {
          run.awaitCheckpoint();
        }
        String server = RESTART_BEFORE_KILL.get(kill);
        if (server != null) {
          trial.load.beginPortion();
          Thread.sleep(1000);
          trial.servers.restart(server);
          System.out.println("Restarted " + server);
          // The job must find the server again by itself, and not by being started anew.
          trial.awaitNextPortion(run, expected);
        }
        trial.load.beginPortion();
        Thread.sleep(500 + random.nextLong(Load.PORTION.toMillis() - 500));
        run.kill();
        System.out.println("Killed " + kill + " of " + KILLS);
      }
      LiveRun run = trial.start();
      trial.load.finish();
      trial.awaitStores(run, expected);
      run.stop();
      trial.assertNoPasswordIsKept();
      trial.assertAReplayChangesNothing(expected);
      trial.assertTheArchiveGives(expected);
      System.out.println("All " + expected.values().size() + " values and every tally are equal.");
    }
  }
}
