package io.touchline.state;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.touchline.pipelines.graph.LiveState;
import io.touchline.stores.access.Outage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The folder of {@code --stateDir}: a lock, the settings that the state depends on, and the
 * checkpoints of its {@link Starts}. No checkpoint is deleted until this start has one of its own.
 */
public final class StateFolder implements AutoCloseable {
  private static final String LOCK = "touchline.lock";

  private final Path folder;
  private final FileChannel lock;
  private final Starts starts;
  private final Optional<Path> newest;
  private final long thisStart;
  private final Map<String, String> settings;
  private final Set<String> resettable;
  private Set<String> reset = Set.of();
  private StateProgress progress;
  private Optional<Instant> latestTime = Optional.empty();

  private StateFolder(
      Path folder,
      FileChannel lock,
      Map<String, String> binding,
      boolean dropsState,
      Set<String> resettable)
      throws IOException {
    this.folder = folder;
    this.resettable = resettable;
    this.lock = lock;
    starts = new Starts(folder);
    newest = starts.checkpoints().findFirst();
    thisStart = starts.last() + 1;

    long newestStart = newest.map(starts::startOf).orElse(0L);
    Optional<StateSettings> ofFolder = StateSettings.read(folder);
    Optional<StateSettings> stored =
        StateSettings.read(starts.pathOf(newestStart)).or(() -> ofFolder);
    Optional<StateProgress> known = StateProgress.read(folder);
    if (known.isPresent() && known.get().checkpointedStart() > newestStart) {
      throw starts.damaged(
          "the checkpoint in " + starts.pathOf(known.get().checkpointedStart()) + " is gone",
          Optional.empty());
    } else if (known.isEmpty() && newest.isEmpty() && starts.holdAny()) {
      throw starts.damaged("none of its checkpoints has its _metadata file", Optional.empty());
    }

    settings = new TreeMap<>(binding);
    int format = StateFormat.CURRENT;
    if (stored.isPresent() && newest.isPresent()) {
      reset = stored.get().requireSame(binding, folder, resettable);
      format = stored.get().format();
      // A start that leaves out a source will be refused, and must not erase what guards its state.
      if (!dropsState) {
        stored.get().settings().forEach(settings::putIfAbsent);
      }
    }
    // Until this start has a checkpoint, the positions in the state are those of the old sources.
    new StateSettings(format, reset.isEmpty() ? settings : stored.orElseThrow().settings())
        .write(folder);
    progress =
        new StateProgress(
            known.map(StateProgress::id).orElseGet(() -> UUID.randomUUID().toString()),
            newestStart);
    progress.write(folder);

    FileUtils.deleteDirectory(scratch().toFile());
    Files.createDirectory(scratch());
  }

  /** Refuses a folder that no run has kept its state in. */
  public static Path requireState(Path folder) {
    if (!StateSettings.existIn(folder)) {
      throw new IllegalArgumentException("--stateDir=" + folder + " holds no state of a live run");
    }
    return folder;
  }

  /** Makes an empty folder whose state has this id, and so may follow any other that had it. */
  public static void create(Path folder, String id) throws IOException {
    new StateSettings(StateFormat.CURRENT, Map.of()).write(folder);
    new StateProgress(id, 0).write(folder);
  }

  /**
   * Takes the folder for this process, or says why it cannot go on from what is there.
   *
   * @param dropsState whether the state of a source that the binding lacks is given up
   * @param resettable the streams whose position is given up if their source has become another
   */
  public static StateFolder open(
      Path folder, Map<String, String> binding, boolean dropsState, Set<String> resettable)
      throws IOException {
    Files.createDirectories(folder);
    if (!Files.exists(folder.resolve(LOCK))
        && !StateSettings.existIn(folder)
        && Starts.children(folder.toFile())
            .anyMatch(file -> !file.getName().equals("lost+found"))) {
      throw new IllegalArgumentException(
          "--stateDir=" + folder + " holds other files; give an empty or new folder");
    }
    FileChannel lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new IOException(
            "--stateDir=" + folder + " is in use by another run; stop that one first");
      }
      return new StateFolder(folder, lock, binding, dropsState, resettable);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * The state that this start goes on from.
   *
   * @param savepoint where the state begins, if the folder has no checkpoint yet
   */
  public synchronized LiveState state(@Nullable String savepoint) throws IOException {
    String checkpoint = newest.map(StateFolder::uri).orElse(savepoint);
    if (newest.isPresent() && !Starts.isReadable(newest.get())) {
      throw starts.damaged(
          "the _metadata file of " + newest.get() + " is empty or broken", Optional.empty());
    } else if (newest.isEmpty() && savepoint != null) {
      Optional<Path> home = ClusterState.homeOf(savepoint);
      if (home.isPresent()) {
        reset =
            StateSettings.read(home.get())
                .orElseThrow()
                .requireSame(settings, home.get(), resettable);
      }
    }
    if (checkpoint != null) {
      progress =
          new StateProgress(
              StateId.of(checkpoint).orElse(progress.id()), progress.checkpointedStart());
    }
    return new LiveState(progress.id(), folder.toAbsolutePath().toString(), checkpoint == null);
  }

  /**
   * Has the job keep its checkpoints here, and go on from the newest. A savepoint that the job
   * names is where the state begins; later starts go on from their own.
   */
  public void prepare(Configuration job) throws IOException {
    job.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, savepointFolder());
    newest.ifPresent(path -> job.set(StateRecoveryOptions.SAVEPOINT_PATH, uri(path)));
    if (!reset.isEmpty()) {
      // Beside the checkpoints, so that no crash can part the first of them from its new sources.
      new StateSettings(StateFormat.CURRENT, settings).write(thisRun());
    }
    try {
      StateUpgrade.apply(job, uri(scratch().resolve("start")), StateFormat.MIGRATIONS, reset);
    } catch (IOException e) {
      if (newest.isPresent() && e.getCause() instanceof FileNotFoundException missing) {
        throw starts.damaged(Outage.reason(missing), newest);
      }
      throw e;
    }
    moveOnWhenCheckpointed();
  }

  /**
   * Until this start has a checkpoint, the version that wrote the state can still go on from it. A
   * start's first checkpoint is whole, so one earlier start is then enough to fall back on.
   */
  private synchronized void moveOnWhenCheckpointed() {
    if (progress.checkpointedStart() == thisStart || !lock.isOpen()) {
      return;
    }
    if (latestTime().isEmpty()) {
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(this::moveOnWhenCheckpointed);
      return;
    }
    try {
      List<Long> kept = List.of(progress.checkpointedStart(), thisStart);
      new StateSettings(StateFormat.CURRENT, settings).write(folder);
      progress = new StateProgress(progress.id(), thisStart);
      progress.write(folder);
      starts.deleteAllBut(kept);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String savepointFolder() {
    return uri(thisRun());
  }

  /** The checkpoint or savepoint to go on from. */
  Optional<Path> newest() {
    return newest;
  }

  /** Where this start's checkpoints and its last savepoint go. */
  Path thisRun() {
    return starts.pathOf(thisStart);
  }

  /** For Flink's working files, so that those of a killed run are cleared by the next. */
  public Path scratch() {
    return folder.resolve("scratch");
  }

  public String rejectedFolder() {
    return uri(folder.resolve(RecentRejections.FOLDER));
  }

  /** When this start made its newest checkpoint. */
  public synchronized Optional<Instant> latestTime() {
    // A listing can miss both a checkpoint that is being deleted and the one that follows it.
    starts.latestTime(thisStart).ifPresent(time -> latestTime = Optional.of(time));
    return latestTime;
  }

  @Override
  public synchronized void close() throws IOException {
    try (lock) {
      moveOnWhenCheckpointed();
    }
  }

  /** Flink does not decode a path's escapes, so {@link Path#toUri} would break on a space. */
  static String uri(Path path) {
    return "file:" + path.toAbsolutePath();
  }
}
