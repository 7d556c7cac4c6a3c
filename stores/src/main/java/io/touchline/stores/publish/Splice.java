package io.touchline.stores.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.csv.CsvRewrite;
import io.touchline.stores.csv.Line;
import io.touchline.stores.csv.SortKey;
import io.touchline.stores.folder.Commit;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.RejectedFiles;
import io.touchline.stores.folder.ShardFile;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import io.touchline.stores.season.Share;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Makes, for a season's {@link Commit}, the files in which a job's rows take the place of the
 * earlier ones of the same days. Per-second rows and rejected records of other days are not opened.
 */
public final class Splice {
  /** The name under which a job stages each day's {@link Share}s. */
  public static final String SHARES = "shares";

  /** The part of a season that a job has worked out. Its rows of any other are passed over. */
  public interface Renewed {
    boolean hasDay(String stream, LocalDate day);

    boolean hasUser(String user);

    /** The day on which a stream's figures count a time. */
    LocalDate dayOf(String stream, long millis);
  }

  private final LocalStorage season;
  private final LocalStorage fresh;
  private final StagedJob job;
  private final Renewed renewed;
  private final Set<String> dropped;

  /**
   * @param jobFolder the {@code --out} of the finished job
   * @param dropped takes the names of the season's files that are out of date
   */
  public Splice(Path root, Path jobFolder, Renewed renewed, Set<String> dropped)
      throws IOException {
    season = new LocalStorage(root);
    fresh = new LocalStorage(root.resolve(Commit.NEW));
    job =
        Staging.newest(new LocalStorage(jobFolder))
            .orElseThrow(
                () ->
                    new IOException(
                        "the job has left nothing in %s; on a cluster, every machine must reach that folder"
                            .formatted(root)));
    this.renewed = renewed;
    this.dropped = dropped;
  }

  /** A day's share, or its rejected record, as a job stages it. */
  public static Line line(String stream, LocalDate day, String reason, String json) {
    return new Line(SortKey.of(stream, day.toString(), reason), (json + "\n").getBytes(UTF_8));
  }

  /** The names of a table's files in a folder. */
  public static List<String> filesOf(Path root, Table table) throws IOException {
    if (!ShardFile.splits(table)) {
      return List.of(table.name() + ".csv");
    }
    // A season has thousands, so none is looked at.
    try (Stream<Path> files = Files.list(root.resolve(table.name()))) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(ShardFile::isName)
          .map(name -> table.name() + "/" + name)
          .toList();
    } catch (NoSuchFileException none) {
      return List.of();
    }
  }

  public List<Table> tables() {
    return job.summary().tables();
  }

  /**
   * Writes a table.
   *
   * @param keepsOthers whether the season's rows of other days stay
   */
  public void write(Table table, boolean keepsOthers) throws IOException {
    Files.createDirectories(fresh.root());
    if (ShardFile.splits(table)) {
      filesOf(season.root(), table).stream()
          .filter(name -> !keepsOthers || hasShard(name))
          .forEach(dropped::add);
      job.copyShards(fresh, name -> name.startsWith(table.name() + "/") && hasShard(name));
      return;
    }
    if (table.equals(Tables.SUGGESTIONS)) {
      Merge.table(fresh, table, job::read); // Every job with searches has all of it.
      return;
    }
    RenewedKeys keys = new RenewedKeys(table, renewed);
    Merge.Lines lines = (name, sink) -> job.read(name, only(line -> keys.has(line.key()), sink));
    if (!keepsOthers) {
      Merge.table(fresh, table, lines);
      return;
    }
    String name = table.name() + ".csv";
    Sorter sorter = new Sorter(fresh.root(), Sorter.MEMORY_BYTES, Sorter.FAN_IN);
    lines.read(table.name(), sorter::add);
    ZoneId zone = job.summary().zone().orElseThrow();
    try (FileChannel earlier = FileChannel.open(season.root().resolve(name));
        OutputStream out = new BufferedOutputStream(fresh.create(name), 1 << 18)) {
      CsvRewrite rewrite = new CsvRewrite(earlier, table, zone, keys, out);
      sorter.drainTo(rewrite::put);
      rewrite.finish();
    }
  }

  /** Writes the rejected records, and returns the shares of each stream's days that have any. */
  public Map<String, Map<String, Share>> accounts() throws IOException {
    Map<String, Map<String, Share>> shares = new TreeMap<>();
    BiConsumer<Line, Share> add =
        (line, share) ->
            shares
                .computeIfAbsent(SortKey.textAt(line.key(), 0), first -> new TreeMap<>())
                .merge(SortKey.textAt(line.key(), 1), share, Share::plus);
    Predicate<Line> isNew =
        line ->
            renewed.hasDay(
                SortKey.textAt(line.key(), 0), LocalDate.parse(SortKey.textAt(line.key(), 1)));
    job.read(
        SHARES,
        only(
            isNew,
            line ->
                add.accept(line, StoredJson.read(new String(line.text(), UTF_8), Share.class))));
    Merge.files(
        fresh,
        (name, sink) -> job.read(RejectedFiles.FOLDER, only(isNew, sink)),
        line -> {
          String stream = SortKey.textAt(line.key(), 0);
          add.accept(line, Share.of(new RejectedReason(stream, SortKey.textAt(line.key(), 2), 1)));
          return RejectedFiles.name(stream, SortKey.textAt(line.key(), 1));
        });
    return shares;
  }

  private boolean hasShard(String name) {
    long millis =
        ShardFile.named(name.substring(name.indexOf('/') + 1)).orElseThrow().startMillis();
    return renewed.hasDay("frames", renewed.dayOf("frames", millis));
  }

  private static IOConsumer<Line> only(Predicate<Line> wanted, IOConsumer<Line> sink) {
    return line -> {
      if (wanted.test(line)) {
        sink.accept(line);
      }
    };
  }
}
