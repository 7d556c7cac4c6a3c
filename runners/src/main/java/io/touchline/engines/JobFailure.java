package io.touchline.engines;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds, under a runner's layers of wrapping, why a job failed. */
final class JobFailure {
  private JobFailure() {}

  static IOException of(Throwable failure) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    if (causes.stream().anyMatch(JobFailure::isStateWithoutItsStep)) {
      return new IOException(
          "The checkpoint holds state of a source or an output that this run lacks; give the options"
              + " of the run that wrote it, or --allowNonRestoredState=true to drop that state",
          failure);
    }
    Throwable root = causes.get(causes.size() - 1);
    String why = causes.stream().filter(JobFailure::isOurs).findFirst().orElse(root).getMessage();
    return new IOException("The job failed: " + Objects.requireNonNullElse(why, root), failure);
  }

  private static boolean isStateWithoutItsStep(Throwable cause) {
    return String.valueOf(cause.getMessage()).contains("Cannot map checkpoint/savepoint state");
  }

  /** Our own exceptions say what to do; what caused them is a client library's wording. */
  private static boolean isOurs(Throwable cause) {
    StackTraceElement[] trace = cause.getStackTrace();
    return trace.length > 0
        && trace[0].getClassName().startsWith("io.touchline.")
        && !trace[0].getClassName().contains("$DoFnInvoker");
  }
}
