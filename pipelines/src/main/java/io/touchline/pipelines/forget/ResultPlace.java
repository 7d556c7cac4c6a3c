package io.touchline.pipelines.forget;

import io.touchline.stores.csv.CsvSieve;
import io.touchline.stores.folder.FolderResults;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.RejectedFiles;
import io.touchline.stores.folder.ShardFile;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.Wearers;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.publish.Splice;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A result folder, a replay's or a live run's. Each file is replaced in one step. */
class ResultPlace extends FolderPlace {
  private static final String STAGING = ".staging";

  private final boolean live;
  private final ReplayFolder.Reporter reporter;

  /** Null if the folder has only the records of a refused run. */
  private final @Nullable Summary summary;

  ResultPlace(Path root, ReplayFolder.Reporter reporter) throws IOException {
    super(root, Erasure.REJECTED, List.of(RejectedFiles.FOLDER, "refused"));
    this.reporter = reporter;
    live = Files.exists(root.resolve(Summary.LIVE));
    summary = readSummary();
    if (new ReplayFolder(new LocalStorage(root)).hasStagedResults()) {
      throw new IllegalArgumentException(
          "%s has staged results that cannot be searched; first run touchline publish --out=%s, or delete its %s"
              .formatted(root, root, STAGING));
    } else if (summary == null && !Files.exists(root.resolve("refused"))) {
      throw new IllegalArgumentException("--out=" + root + " holds no results of Touchline's");
    }
  }

  @Override
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(summary).flatMap(Summary::zone);
  }

  @Override
  public boolean mayBeLive() {
    return live;
  }

  @Override
  public void show(Wearers wearers) throws IOException {
    if (summary != null) {
      try (Results results = FolderResults.open(root)) {
        results.allRows(Tables.SESSIONS, Filter.ALL).forEach(wearers::add);
        // A live run's folder has no sessions, so only its seconds show the other wearers.
        results.allRows(Tables.SECONDS, live ? Filter.ALL : wearers.filter()).forEach(wearers::add);
      }
    }
  }

  @Override
  public void sweep(Erasure erasure) throws IOException {
    super.sweep(erasure);
    if (!erasure.dry() && Files.exists(root.resolve(STAGING))) {
      PathUtils.deleteDirectory(root.resolve(STAGING)); // What a job left that did not finish.
    }
    Summary now = readSummary();
    if (now == null) {
      return;
    }
    for (Table table : now.tables()) {
      if (table.indexOf(erasure.who().hasUsers() ? "user" : "tag") >= 0) {
        for (String name : Splice.filesOf(root, table)) {
          Path file = root.resolve(name);
          if (Files.exists(file) || live) {
            unlessClean(file, erasure, () -> sweepRows(file, table, now, erasure));
          }
        }
      }
    }
    Forgotten who = erasure.who();
    Summary hidden =
        new Summary(
            now.tallies().stream().map(who::hideIn).toList(),
            now.rejectedByReason(),
            who.hideIn(now.settings()),
            now.tables(),
            now.days());
    erasure.count(Erasure.SETTINGS, hidden.equals(now) ? 0 : 1);
    // Even if nothing was found, since an attempt that was killed may have left these undone.
    if (!erasure.dry() && !(live && hidden.equals(now))) {
      new LocalStorage(root).replace(live ? Summary.LIVE : Summary.REPLAY, hidden.toJson());
      renewLoadAndReport(hidden);
    }
  }

  private @Nullable Summary readSummary() throws IOException {
    return Summary.read(new LocalStorage(root), live ? Summary.LIVE : Summary.REPLAY).orElse(null);
  }

  private void renewLoadAndReport(Summary now) throws IOException {
    if (live) {
      return;
    }
    LocalStorage folder = new LocalStorage(root);
    Files.createDirectories(root.resolve(STAGING));
    try (Results results = FolderResults.open(root)) {
      ReplayFolder.addLoadAndReport(results, now.tables(), root.resolve(STAGING), reporter);
    }
    for (String name : folder.list(STAGING)) {
      folder.sync(name);
      folder.move(name, name.substring(STAGING.length() + 1));
    }
  }

  /**
   * The team's shape goes first, since only the player's seconds say which rows of it are meant.
   */
  private boolean sweepRows(Path file, Table table, Summary now, Erasure erasure)
      throws IOException {
    ZoneId zone = now.zone().orElse(ZoneOffset.UTC);
    PersonRows rows = new PersonRows(erasure.who());
    CsvSieve.copy(file, table, zone, rows, OutputStream.nullOutputStream());
    erasure.count(Erasure.rowsOf(table.name()), rows.removed);
    erasure.count(Erasure.NAMES, rows.renamed);
    Table shapes = now.table(Tables.TEAM_SECONDS).orElse(null);
    Path shard = root.resolve(Tables.TEAM_SECONDS).resolve(String.valueOf(file.getFileName()));
    if (shapes != null && !rows.inShapes.isEmpty() && Files.exists(shard)) {
      Set<List<Object>> theirs = Set.copyOf(rows.inShapes);
      CsvSieve.Judge judge = row -> theirs.contains(PersonRows.shapeOf(row)) ? null : row;
      OutputStream none = OutputStream.nullOutputStream();
      erasure.count(
          Erasure.rowsOf(shapes.name()),
          CsvSieve.copy(shard, shapes, zone, row -> row, none)
              - CsvSieve.copy(shard, shapes, zone, judge, none));
      if (!erasure.dry()) {
        rewrite(shard, out -> CsvSieve.copy(shard, shapes, zone, judge, out) > 0);
      }
    }
    boolean found = rows.removed + rows.renamed > 0;
    if (found && !erasure.dry()) {
      rewrite(
          file, out -> CsvSieve.copy(file, table, zone, rows, out) > 0 || !ShardFile.splits(table));
    }
    return found;
  }

  /** Judges the rows of one file, and counts what it changes. */
  private static final class PersonRows implements CsvSieve.Judge {
    private final Forgotten who;
    private final List<List<Object>> inShapes = new ArrayList<>();
    private long removed;
    private long renamed;

    PersonRows(Forgotten who) {
      this.who = who;
    }

    static List<Object> shapeOf(Row second) {
      return List.of(second.text("team"), second.time("time").toInstant());
    }

    @Override
    public boolean concerns(String column, String text) {
      return switch (column) {
        case "user" -> who.hasUser(text);
        case "player" -> who.hasPlayer(text);
        case "tag" -> who.hasWorn(text);
        default -> Forgotten.FREE_TEXT.contains(column) && who.players().areIn(text);
      };
    }

    @Override
    public @Nullable Row judge(Row row) {
      if (!who.hasRow(row)) {
        Row hidden = who.hideIn(row);
        renamed += hidden.equals(row) ? 0 : 1;
        return hidden;
      } else if (row.get("team") != null && row.get("x_m") != null) {
        inShapes.add(shapeOf(row));
      }
      removed++;
      return null;
    }
  }
}
