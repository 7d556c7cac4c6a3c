package io.touchline.engines;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a live job on a cluster keeps its state, and where it goes on from. Only a path can be
 * looked into from here; a URI such as {@code s3://} is for the cluster's own file systems.
 *
 * <p>A job is never resumed unasked: the one that wrote the state may still be running.
 */
record ClusterState(String folder, @Nullable String savepoint, Job.Binding binding) {
  /** From the folder to a checkpoint, as in {@code run-1/JOB/chk-7}. */
  private static final int DEPTH = 3;

  /** Refuses to pass over earlier state, or to go on from it with other settings. */
  void check() throws IOException {
    if (savepoint == null) {
      Optional<File> newest =
          path(folder).stream()
              .flatMap(path -> checkpoints(path.toFile(), DEPTH))
              .max(Comparator.comparingLong(ClusterState::timeOf));
      if (newest.isPresent()) {
        throw new IllegalArgumentException(
            "%s holds a job's state; once that job has ended, go on with --savepointPath=%s, or give a new --stateDir"
                .formatted(folder, newest.get()));
      }
      return;
    }
    Optional<Path> settings =
        Stream.iterate(path(savepoint).orElse(null), Objects::nonNull, Path::getParent)
            .limit(DEPTH + 2)
            .filter(StateSettings::existIn)
            .findFirst();
    if (settings.isPresent()) {
      StateSettings.requireSame(settings.get(), binding.find());
    }
  }

  /** For when the job has started, so that a refused one changes nothing. */
  void keepSettings() throws IOException {
    Optional<Path> path = path(folder);
    if (path.isPresent()) {
      StateSettings.write(Files.createDirectories(path.get()), binding.find());
    }
  }

  /** Flink wants a scheme, and does not decode a path's escapes. */
  static String uri(String place) {
    return path(place).map(path -> "file:" + path).orElse(place);
  }

  private static Optional<Path> path(String place) {
    String plain = place.replaceFirst("^file:", "");
    return plain.contains("://")
        ? Optional.empty()
        : Optional.of(Path.of(plain).toAbsolutePath().normalize());
  }

  /** By {@link File}, which lets a running job delete a checkpoint meanwhile. */
  private static Stream<File> checkpoints(File folder, int depth) {
    if (timeOf(folder) > 0) {
      return Stream.of(folder);
    }
    File[] children = depth == 0 ? null : folder.listFiles(File::isDirectory);
    return children == null
        ? Stream.of()
        : Arrays.stream(children).flatMap(child -> checkpoints(child, depth - 1));
  }

  private static long timeOf(File checkpoint) {
    return new File(checkpoint, "_metadata").lastModified();
  }
}
