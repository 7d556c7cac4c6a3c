package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.RejectionLimit;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Scope;
import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.RejectedFiles;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.load.SquadLoad;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.publish.Splice;
import io.touchline.stores.read.Losses;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.Results;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Table;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import io.touchline.stores.season.Share;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A season's result files, as a change takes them from what they were to what they will be. */
final class SeasonResults {
  /** The scratch folder that the job stages its rows in. */
  static final String JOB = "job";

  private final Draft draft;
  private final List<SeasonRecording> recordings;
  private final ZoneId zone;
  private final @Nullable Summary earlier;
  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Map<String, Long>> earlierSizes = new HashMap<>();
  private final Set<StreamName> damaged = EnumSet.noneOf(StreamName.class);

  SeasonResults(Draft draft, List<SeasonRecording> recordings, ZoneId zone) throws IOException {
    this.draft = draft;
    this.recordings = recordings;
    this.zone = zone;
    earlier = Summary.read(new LocalStorage(draft.root), Summary.REPLAY).orElse(null);
    for (Table table : earlier == null ? List.<Table>of() : earlier.tables()) {
      earlierSizes.put(table.name(), sizesIn(draft.root, table));
      Long written = draft.before.tableBytes().get(table.name());
      if (written != null && written != bytesOf(table)) {
        damaged.add(streamOf(table.name()));
      }
    }
  }

  /** Whether a stream's earlier tables are there, and nobody has saved one from a spreadsheet. */
  boolean areWhole(StreamName stream) {
    return earlier != null && !damaged.contains(stream);
  }

  /**
   * Whether a stream's earlier tables were made with another blocklist than these settings have.
   */
  boolean hadOtherBlocklist(StreamName stream, Map<String, Object> settings) {
    return (stream == StreamName.VIEWS || stream == StreamName.SEARCHES)
        && earlier != null
        && !Objects.equals(
            earlier.settings().get(RunSettings.BLOCKLIST), settings.get(RunSettings.BLOCKLIST));
  }

  /** Whether the job's rows have the same columns as the earlier ones that are to stay. */
  boolean fit(Renewal renewal, Scope scope) throws IOException {
    List<Table> old = earlier == null ? List.of() : earlier.tables();
    return new Splice(draft.root, draft.scratch(JOB), scope, draft.dropped)
        .tables().stream()
            .filter(table -> !renewal.isWhole(streamOf(table.name())))
            .allMatch(
                table ->
                    old.stream()
                        .allMatch(one -> one.equals(table) || !one.name().equals(table.name())));
  }

  /** Writes the changed tables and rejected records, and returns the shares of the job's days. */
  Map<String, Map<String, Share>> splice(Renewal renewal, Scope scope) throws IOException {
    List<Table> old = earlier == null ? List.of() : earlier.tables();
    Splice job =
        scope.streams().isEmpty()
            ? null
            : new Splice(draft.root, draft.scratch(JOB), scope, draft.dropped);
    Set<StreamName> held = new ShareSums(recordings).streams();
    for (StreamName stream : Renewal.KINDS) {
      Predicate<Table> its = table -> streamOf(table.name()) == stream;
      if (job == null || !renewal.changed().containsKey(stream)) {
        old.stream().filter(its).forEach(tables::add);
        continue;
      }
      for (Table table : job.tables().stream().filter(its).toList()) {
        if (held.contains(stream)) {
          boolean wasThere = earlier != null && earlier.table(table.name()).isPresent();
          job.write(table, wasThere && !renewal.isWhole(stream));
          tables.add(table);
        }
      }
      scope
          .renewed(stream)
          .forEach(day -> draft.dropped.add(RejectedFiles.name(stream.label(), day.toString())));
    }
    for (Table table : old) {
      if (tables.stream().noneMatch(kept -> kept.name().equals(table.name()))) {
        draft.dropped.addAll(Splice.filesOf(draft.root, table));
      }
    }
    return job == null ? Map.of() : job.accounts();
  }

  Map<String, Long> tableBytes() throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    for (Table table : tables) {
      sizes.put(table.name(), bytesOf(table));
    }
    return sizes;
  }

  List<RunTally> talliesOf(ShareSums sums) {
    RunSettings replay = new RunSettings(false, zone, Set.of(), Map.of(), 0, RejectionLimit.NONE);
    return sums.accounts().stream().map(one -> one.stored(replay)).toList();
  }

  /** Adds the summary, the report and the season's own file to the draft. */
  void complete(Season season, Map<String, Object> settings, ReplayFolder.Reporter reporter)
      throws IOException {
    ShareSums sums = ShareSums.of(season);
    List<RejectedReason> reasons = sums.reasons();
    Map<String, List<String>> days = new TreeMap<>();
    for (StreamName stream : StreamName.APP_EVENTS.kinds()) {
      days.put(
          stream.label(),
          Reach.daysOf(stream, recordings).stream().map(LocalDate::toString).toList());
    }
    days.values().removeIf(List::isEmpty);
    draft.fresh.replace(
        Summary.REPLAY,
        new Summary(talliesOf(sums), RejectedReason.byKind(reasons), settings, tables, days)
            .toJson());
    draft.fresh.replace(Season.FILE, season.toJson());
    draft.dropped.add(SquadLoad.FILE);
    try (Results results = FolderResults.preview(draft.root, draft.dropped, reasons)) {
      ReplayFolder.addLoadAndReport(results, tables, draft.fresh.root(), reporter);
    }
  }

  private static StreamName streamOf(String table) {
    return StreamName.labelled(Losses.streamOf(table));
  }

  /** The size of a table's files, as the draft would leave them now. */
  private long bytesOf(Table table) throws IOException {
    Map<String, Long> sizes = new HashMap<>(earlierSizes.getOrDefault(table.name(), Map.of()));
    sizes.keySet().removeIf(draft.dropped::contains);
    sizes.putAll(sizesIn(draft.fresh.root(), table));
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  private static Map<String, Long> sizesIn(Path folder, Table table) throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    for (String name : Splice.filesOf(folder, table)) {
      sizes.put(name, new File(folder.toFile(), name).length());
    }
    sizes.values().removeIf(bytes -> bytes == 0);
    return sizes;
  }
}
