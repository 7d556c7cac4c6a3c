package io.touchline.stores.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.folder.FolderLock;
import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.Storage;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.load.SquadLoad;
import io.touchline.stores.read.FileErrors;
import io.touchline.stores.read.RejectedCount;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The result folder of a replay, before the job and after it. */
public record ReplayFolder(Storage storage) {

  private static final String ADVICE =
      "To add to results day by day, start a new folder with --add";

  public static final String REPORT = "report.html";

  /** Makes {@code report.html} from the new results, before they replace the earlier ones. */
  @FunctionalInterface
  public interface Reporter {
    void write(Results results, Path file) throws IOException;
  }

  /** Work in a scratch folder on this machine. */
  private interface Work<T> {
    T in(LocalStorage scratch) throws IOException;
  }

  /** Keeps other writers out, where the folder is on this machine. */
  public Closeable lock() throws IOException {
    Path local = storage.localPath().orElse(null);
    return local == null ? () -> {} : FolderLock.forWriting(local);
  }

  /** The zone of the folder's results: the published ones, or else the last that were staged. */
  public Optional<ZoneId> zone() throws IOException {
    return summaries().stream().findFirst().flatMap(Summary::zone);
  }

  /**
   * Refuses, before any work is done, a run that would drop a whole stream.
   *
   * @param streams those that the run reads, by their options' names
   */
  public void requireStreams(Set<String> streams) throws IOException {
    OwnFiles.requireNoSeason(storage);
    List<String> lacking =
        summaries().stream()
            .flatMap(summary -> summary.tallies().stream())
            .filter(tally -> tally.used() > 0 && !streams.contains(tally.stream()))
            .map(RunTally::stream)
            .distinct()
            .toList();
    if (!lacking.isEmpty()) {
      throw new IllegalArgumentException(
          ("--out=%s holds results of %s, which this run would drop; give that input too, or another"
                  + " folder, or --overwrite. "
                  + ADVICE)
              .formatted(storage, String.join(" and ", lacking)));
    }
  }

  /**
   * Makes ready for a job. What an earlier one staged and finished is kept.
   *
   * @throws IllegalArgumentException if the folder holds anything but an earlier replay's results
   */
  public void prepare() throws IOException {
    OwnFiles.earlierFiles(storage, Summary.REPLAY);
    Staging.makeRoom(storage);
    storage.replace(Staging.STARTED, new byte[0]);
  }

  /** Whether a finished job waits to be published. */
  public boolean hasStagedResults() throws IOException {
    return Staging.newest(storage).isPresent() || !Staging.earlier(storage).isEmpty();
  }

  /** Lets the newest job's results drop earlier ones, whoever publishes them. */
  public void allowOverwrite() throws IOException {
    if (storage.exists(Staging.STARTED) || storage.exists(Staging.SUMMARY)) {
      storage.replace(Staging.OVERWRITE, new byte[0]);
    }
  }

  /**
   * Drops what the newest job staged. The results, and what was staged before, stay as they are.
   */
  public void discard() throws IOException {
    Staging.dropNewest(storage);
  }

  /** Drops the newest job in favour of the one that was staged before it. */
  public void returnToEarlierJob() throws IOException {
    if (Staging.earlier(storage).isEmpty()) {
      throw new IOException(
          "no earlier results are staged in " + storage + "; leave out --earlier");
    }
    discard();
  }

  /**
   * Turns what a finished job staged into the folder's results. If that fails, the earlier results
   * are whole, and it can be tried again.
   *
   * @throws IOException also if days or sessions would be dropped, or the job refused its figures
   */
  public Summary publish(Reporter reporter) throws IOException {
    OwnFiles.requireNoSeason(storage);
    StagedJob job = Staging.newest(storage).orElse(null);
    if (job == null) {
      throw new IOException(whyNothingIsStaged());
    }
    List<String> earlier = OwnFiles.earlierFiles(storage, Summary.REPLAY);
    if (storage.exists(Staging.REFUSAL)) {
      String why = inScratch(scratch -> keepRejected(job, earlier, scratch));
      discard();
      throw new IOException(why);
    } else if (!storage.exists(Staging.OVERWRITE)) {
      requireNothingDropped(job);
    }
    Summary summary = inScratch(scratch -> mergeAndSwap(job, earlier, reporter, scratch));
    Staging.dropAll(storage);
    return summary;
  }

  /** Writes the files that are worked out from all of a folder's tables. */
  public static void addLoadAndReport(
      Results results, List<Table> tables, Path into, Reporter reporter) throws IOException {
    if (tables.stream().anyMatch(table -> table.name().equals(Tables.SESSIONS))) {
      SquadLoad.of(results).write(into.resolve(SquadLoad.FILE), null);
    }
    reporter.write(results, into.resolve(REPORT));
  }

  private void requireNothingDropped(StagedJob job) throws IOException {
    Summary published = Summary.read(storage, Summary.REPLAY).orElse(null);
    List<StagedJob> waiting = Staging.earlier(storage);
    if (published == null && waiting.isEmpty()) {
      return;
    }
    Coverage fresh = Coverage.of(job);
    Set<String> dropped = new LinkedHashSet<>();
    if (published != null) {
      dropped.addAll(Coverage.of(storage, published).missingFrom(fresh));
    }
    boolean dropsWaiting = false;
    for (StagedJob earlier : waiting) {
      dropsWaiting |= dropped.addAll(Coverage.of(earlier).missingFrom(fresh));
    }
    if (!dropped.isEmpty()) {
      throw new IOException(
          ("the new results are staged but not published, as they would drop from %s %s. Run again with"
                  + " that input too, or go ahead with touchline publish --overwrite --out=%s%s. "
                  + ADVICE)
              .formatted(
                  storage,
                  String.join("; ", dropped),
                  storage,
                  dropsWaiting
                      ? ". An earlier run's results were never published: publish --earlier takes"
                          + " those instead"
                      : ""));
    }
  }

  /**
   * Puts a refused job's rejected records beside the results, and returns what to tell the user.
   */
  private String keepRejected(StagedJob job, List<String> earlier, LocalStorage scratch)
      throws IOException {
    String why = new String(storage.read(Staging.REFUSAL), UTF_8);
    List<RejectedCount> counts = Merge.rejectedInto(scratch, job);
    storage.replace(OwnFiles.WHY_REFUSED, (why + "\n").getBytes(UTF_8));
    storage.delete(
        earlier.stream()
            .filter(name -> OwnFiles.isOfRefusedRun(name) && !name.equals(OwnFiles.WHY_REFUSED))
            .toList());
    for (String name : scratch.list("")) {
      Transfers.upload(
          scratch.root().resolve(name),
          storage,
          OwnFiles.REFUSED + name.substring(name.indexOf('/')));
    }
    String most =
        counts.stream().findFirst().map(top -> ", most of them as: " + top.kind()).orElse("");
    return "%s. The rejected records are in %s/%s%s"
        .formatted(why, storage.toString().replaceFirst("/$", ""), OwnFiles.REFUSED, most);
  }

  private Summary mergeAndSwap(
      StagedJob job, List<String> earlier, Reporter reporter, LocalStorage merged)
      throws IOException {
    Summary summary = Merge.into(merged, job);
    NewResults fresh = NewResults.of(merged, job);
    try (Results results = FolderResults.of(fresh)) {
      addLoadAndReport(results, summary.tables(), merged.root(), reporter);
    }
    Files.setLastModifiedTime(merged.root().resolve(Summary.REPLAY), FileTime.from(Instant.now()));
    Swap.run(storage, earlier, fresh.send());
    return summary;
  }

  private <T> T inScratch(Work<T> work) throws IOException {
    Path local = storage.localPath().orElse(null);
    LocalStorage scratch =
        new LocalStorage(
            local == null
                ? Files.createTempDirectory("touchline-publish-")
                : local.resolve(Swap.NEW));
    try {
      scratch.delete(scratch.list(""));
      Files.createDirectories(scratch.root());
      return work.in(scratch);
    } catch (IOException | UncheckedIOException e) {
      throw new IOException(
          "cannot publish %s: %s; mend that, then run touchline publish --out=%s"
              .formatted(storage, FileErrors.reason(e), storage),
          e);
    } finally {
      scratch.delete(scratch.list(""));
      if (Files.isDirectory(scratch.root())) {
        Files.delete(scratch.root());
      }
    }
  }

  /** Those of the published results, and then of the staged ones, newest first. */
  private List<Summary> summaries() throws IOException {
    List<Summary> all = new ArrayList<>();
    Staging.earlier(storage).forEach(job -> all.add(0, job.summary()));
    if (!storage.exists(Staging.REFUSAL)) {
      Staging.newest(storage).ifPresent(job -> all.add(0, job.summary()));
    }
    Summary.read(storage, Summary.REPLAY).ifPresent(published -> all.add(0, published));
    return all;
  }

  private String whyNothingIsStaged() throws IOException {
    if (!storage.list(Staging.FOLDER).isEmpty()) {
      return "the replay into "
          + storage
          + " has not finished; wait for its job, or run it again if the job failed"
          + " (on a cluster, every machine must reach that folder)";
    }
    return "there is nothing to publish in "
        + storage
        + (storage.exists(Summary.REPLAY)
            ? ": its results are published already"
            : "; give the --out of a detached replay");
  }
}
