package io.touchline.engines;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.rest.handler.legacy.messages.ClusterOverviewWithVersion;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.rest.messages.JobMessageParameters;
import org.apache.flink.runtime.rest.messages.checkpoints.CheckpointingStatisticsHeaders;
import org.apache.flink.runtime.rest.messages.job.JobExceptionsMessageParameters;

/** Questions to a Flink session cluster, each answered or given up within seconds. */
final class Cluster implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 15;

  private final RestClusterClient<String> rest;
  private final String name;

  Cluster(Configuration configuration) throws IOException {
    name =
        "the Flink cluster at %s:%d"
            .formatted(configuration.get(RestOptions.ADDRESS), configuration.get(RestOptions.PORT));
    Configuration impatient = new Configuration(configuration);
    impatient.set(RestOptions.RETRY_MAX_ATTEMPTS, 1);
    impatient.set(RestOptions.RETRY_DELAY, Duration.ofMillis(200));
    try {
      rest = new RestClusterClient<>(impatient, "touchline");
    } catch (Exception e) {
      throw new IOException("Cannot use " + name + ": " + e.getMessage(), e);
    }
  }

  /** Returns the number of free slots, if the cluster answers and can run the job. */
  int check() throws IOException {
    ClusterOverviewWithVersion overview = answer(rest.getClusterOverview());
    FlinkVersion.require(overview.getVersion(), name);
    return overview.getNumSlotsAvailable();
  }

  boolean hasCheckpointed(JobID job) throws IOException {
    JobMessageParameters which = new JobMessageParameters();
    which.jobPathParameter.resolve(job);
    var statistics =
        rest.sendRequest(
            CheckpointingStatisticsHeaders.getInstance(), which, EmptyRequestBody.getInstance());
    return answer(statistics).getCounts().getNumberCompletedCheckpoints() > 0;
  }

  /** The stack trace of the job's latest failure, also of one that it is restarting from. */
  Optional<String> latestFailure(JobID job) throws IOException {
    JobExceptionsMessageParameters which = new JobExceptionsMessageParameters();
    which.jobPathParameter.resolve(job);
    var failures =
        rest.sendRequest(JobExceptionsHeaders.getInstance(), which, EmptyRequestBody.getInstance());
    return answer(failures).getExceptionHistory().getEntries().stream()
        .findFirst()
        .map(failure -> failure.getStacktrace());
  }

  @Override
  public void close() {
    rest.close();
  }

  private <T> T answer(CompletableFuture<T> question) throws IOException {
    try {
      return question.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while asking " + name);
    } catch (ExecutionException e) {
      throw new IOException(
          "No answer from %s; check that it is up, and that this is its REST port (8081 by default)"
              .formatted(name),
          e);
    }
  }
}
