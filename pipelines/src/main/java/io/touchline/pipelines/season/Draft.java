package io.touchline.pipelines.season;

import io.touchline.stores.folder.Commit;
import io.touchline.stores.folder.FolderLock;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.read.FileErrors;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** A season folder that is held for one change, and the files that the change has made so far. */
final class Draft implements Closeable {
  final Path root;
  final Season before;

  /** Holds the new files, under the names that they will have. */
  final LocalStorage fresh;

  /** The names of the files that go, unless there are new ones. */
  final Set<String> dropped = ConcurrentHashMap.newKeySet();

  /** The bytes of the club's files when the change began, by option. */
  final Map<String, byte[]> club;

  private final FolderLock lock;

  /**
   * Takes a season folder, or one that is empty but for the club's files.
   *
   * @throws IOException if another writer has it
   */
  Draft(Path folder) throws IOException {
    root = folder.toAbsolutePath().normalize();
    fresh = new LocalStorage(root.resolve(Commit.NEW));
    lock = FolderLock.forWriting(root);
    try {
      before = Season.isIn(root) ? Season.read(root) : requireUnused();
      club = Season.clubFilesIn(root);
      Commit.clear(root);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  Path scratch(String name) {
    return root.resolve(Commit.WORK).resolve(name);
  }

  /** Begins a new file. A failure, as of a full disk, names the season. */
  OutputStream create(String name) throws IOException {
    return new ProxyOutputStream(fresh.create(name)) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw cannotWrite(e);
      }
    };
  }

  /** The same for a file that is packed, quickly rather than tightly. */
  OutputStream createGzipped(String name) throws IOException {
    GzipParameters quick = new GzipParameters();
    quick.setCompressionLevel(Deflater.BEST_SPEED);
    quick.setBufferSize(1 << 16);
    return new GzipCompressorOutputStream(new BufferedOutputStream(create(name)), quick);
  }

  IOException cannotWrite(IOException cause) {
    return new IOException(
        "cannot write the season in %s: %s; it is as it was, so mend that and try again"
            .formatted(root, FileErrors.reason(cause)),
        cause);
  }

  void write(String name, byte[] content) throws IOException {
    try (OutputStream out = create(name)) {
      out.write(content);
    }
  }

  /** Writes a file in place of any that the draft or the season has; with null, drops it. */
  void replace(String name, byte @Nullable [] content) throws IOException {
    if (content == null) {
      fresh.delete(List.of(name));
      dropped.add(name);
    } else {
      write(name, content);
    }
  }

  /** The folder that has a recording's files as they will be. */
  Path homeOf(SeasonRecording recording) {
    return fresh.exists(recording.file()) ? fresh.root() : root;
  }

  /** The same for what its survey has found. */
  Path surveyOf(SeasonRecording recording) {
    Path surveyed = fresh.root().resolve(recording.folder());
    return Files.exists(surveyed) ? surveyed : root.resolve(recording.folder());
  }

  /** Makes the draft the season, unless that would overwrite what a person has saved meanwhile. */
  void commit() throws IOException {
    Map<String, byte[]> now = Season.clubFilesIn(root);
    if (!Season.CLUB_FILES.stream()
        .allMatch(name -> Arrays.equals(club.get(name), now.get(name)))) {
      throw new SeasonChange.Overtaken();
    }
    Commit.run(root, dropped);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Commit.clear(root);
    }
  }

  private Season requireUnused() throws IOException {
    LocalStorage folder = new LocalStorage(root);
    if (folder.exists(Summary.REPLAY) || folder.exists(Summary.LIVE) || folder.exists(".staging")) {
      throw new IllegalArgumentException(
          "--out=%s holds a run's results without the files that they came from, so nothing can be added to it; give --add a new folder, and add those files too"
              .formatted(root));
    }
    List<String> others = new ArrayList<>(folder.list(""));
    others.removeIf(name -> name.startsWith(".") || name.contains("/."));
    others.removeAll(Season.CLUB_FILES.stream().map(ClubCopies::fileOf).toList());
    if (!others.isEmpty()) {
      throw new IllegalArgumentException(
          "--out=%s holds %s, and is no season; move that away, or give another folder"
              .formatted(root, others.get(0)));
    }
    return Season.EMPTY;
  }
}
