package io.touchline.pipelines.forget;

import io.touchline.stores.folder.FolderLock;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.ForgottenFile;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.people.Place;
import io.touchline.stores.people.Wearers;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** A folder on this machine, some of whose files are envelopes. A live run may be writing it. */
class FolderPlace implements Place {
  /** Where a live run's file has the time at which it was begun. */
  private static final Pattern BEGUN = Pattern.compile("(?<=\\d{8}T\\d{6}Z_)");

  /** No writer takes this long over a draft, so an older one was left by a crash. */
  private static final Duration DRAFT_TIME = Duration.ofMinutes(1);

  final Path root;
  private final String recordsAre;
  private final List<String> subfolders;
  private final Map<Path, Stamp> clean = new HashMap<>();
  private @Nullable FolderLock lock;

  /** Tells one state of a file from another. */
  record Stamp(@Nullable Object key, long bytes, FileTime modified) {
    static Stamp of(Path file) throws IOException {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return new Stamp(now.fileKey(), now.size(), now.lastModifiedTime());
    }
  }

  /** The subfolders are those that have envelopes. */
  FolderPlace(Path root, String recordsAre, List<String> subfolders) {
    this.root = root;
    this.recordsAre = recordsAre;
    this.subfolders = subfolders;
  }

  /** Keeps replays, and others who forget, out until this is closed. */
  void lock() throws IOException {
    lock = FolderLock.forWriting(root);
  }

  @Override
  public String name() {
    return root.toString();
  }

  @Override
  public ForgottenList list() {
    return new ForgottenFile(root);
  }

  @Override
  public Optional<ZoneId> zone() {
    return Optional.empty();
  }

  @Override
  public void show(Wearers wearers) throws IOException {}

  @Override
  public boolean mayBeLive() {
    return true;
  }

  @Override
  public void sweep(Erasure erasure) throws IOException {
    for (String subfolder : subfolders) {
      for (Path file : filesIn(root.resolve(subfolder))) {
        if (!isHidden(file)) {
          unlessClean(file, erasure, () -> sweepEnvelopes(file, erasure));
        }
      }
    }
    for (Path file : erasure.dry() ? List.<Path>of() : filesIn(root)) {
      if (String.valueOf(file.getFileName()).startsWith(".draft-")
          && FileUtils.isFileOlder(file.toFile(), Instant.now().minus(DRAFT_TIME))) {
        Files.deleteIfExists(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
      lock = null;
    }
  }

  /**
   * Sweeps a file, unless an earlier pass has found nothing in it as it is now.
   *
   * @param sweep says whether it has found anything
   */
  final void unlessClean(Path file, Erasure erasure, IOSupplier<Boolean> sweep) throws IOException {
    try {
      Stamp stamp = Stamp.of(file);
      if (!stamp.equals(clean.get(file)) && !sweep.get()) {
        clean.put(file, stamp);
      }
    } catch (NoSuchFileException movedByALiveRun) {
      erasure.count(Forgetting.UNSETTLED, 1);
    }
  }

  /**
   * Gives a file other content in one step, or deletes it, unless a live run has changed it
   * meanwhile. The next pass then finds it again.
   *
   * @param content writes it, and says whether it is worth keeping
   */
  static void rewrite(Path file, IOFunction<OutputStream, Boolean> content) throws IOException {
    Stamp before = Stamp.of(file);
    Path draft = file.resolveSibling(".draft-" + UUID.randomUUID());
    try {
      boolean keep;
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        keep = content.apply(buffered);
        buffered.flush();
        out.getFD().sync();
      }
      if (before.equals(Stamp.of(file))) {
        if (keep) {
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.delete(file);
        }
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** At any depth, in order. Files may come and go meanwhile. */
  static List<Path> filesIn(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> listed = Files.list(folder)) {
      for (Path one : listed.sorted().toList()) {
        files.addAll(Files.isDirectory(one) ? filesIn(one) : List.of(one));
      }
    } catch (NoSuchFileException none) {
      return List.of();
    }
    return files;
  }

  final boolean isHidden(Path file) {
    return ("/" + root.relativize(file)).contains("/.");
  }

  private boolean sweepEnvelopes(Path file, Erasure erasure) throws IOException {
    long traces;
    try {
      traces = copy(file, erasure, OutputStream.nullOutputStream());
    } catch (EOFException | ZipException e) {
      if (FileUtils.isFileOlder(file.toFile(), Instant.now().minus(DRAFT_TIME))) {
        throw new IOException(
            file
                + " is cut off or damaged; start the run that wrote it, which completes it, or delete it",
            e);
      }
      erasure.count(Forgetting.UNSETTLED, 1);
      return true;
    }
    erasure.count(recordsAre, traces);
    if (traces > 0 && !erasure.dry()) {
      Path own = takenFromItsWriter(file);
      FileTime written = Files.getLastModifiedTime(own);
      rewrite(
          own,
          out -> {
            OutputStream open = CloseShieldOutputStream.wrap(out);
            try (CountingOutputStream rest =
                new CountingOutputStream(
                    isGzip(own) ? new GZIPOutputStream(open, 1 << 16) : open)) {
              copy(own, erasure, rest);
              return rest.getByteCount() > 0;
            }
          });
      // A run deletes old records by the age of their file.
      var unused = own.toFile().setLastModified(written.toMillis());
    }
    return traces > 0;
  }

  /**
   * A live run adds to its files at fixed places, also after a restart, and begins another if one
   * has been moved away. So a 0 is put before the id in the name.
   */
  private static Path takenFromItsWriter(Path file) throws IOException {
    Path own = file;
    while (Files.exists(own) && BEGUN.matcher(own.toFile().getName()).find()) {
      own = own.resolveSibling(BEGUN.matcher(own.toFile().getName()).replaceFirst("0"));
    }
    return Files.move(file, own, StandardCopyOption.ATOMIC_MOVE);
  }

  private static long copy(Path file, Erasure erasure, OutputStream out) throws IOException {
    try (InputStream stored = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
      return erasure
          .envelopes()
          .copy(isGzip(file) ? new GZIPInputStream(stored, 1 << 16) : stored, out);
    }
  }

  private static boolean isGzip(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return (in.read() | (in.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
    }
  }
}
