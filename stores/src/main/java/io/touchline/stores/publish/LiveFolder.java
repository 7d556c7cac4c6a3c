package io.touchline.stores.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.csv.CsvCells;
import io.touchline.stores.csv.CsvRows;
import io.touchline.stores.csv.Line;
import io.touchline.stores.csv.SortKey;
import io.touchline.stores.folder.Shard;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.folder.Volume;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The result folder of a live run, which grows while it is read. */
public record LiveFolder(Volume volume) {

  /**
   * Makes ready for a run, or for one that goes on.
   *
   * @throws IllegalArgumentException if the folder holds anything but a live run's results
   */
  public void prepare(Map<String, Object> settings, List<Table> tables) throws IOException {
    Ownership.earlierFiles(volume, Summary.LIVE);
    Map<String, Table> all = new LinkedHashMap<>();
    // A run without frames must still vouch for the seconds of one that had them.
    Summary.read(volume, Summary.LIVE)
        .ifPresent(earlier -> earlier.tables().forEach(table -> all.put(table.name(), table)));
    tables.forEach(table -> all.put(table.name(), table));
    Summary summary = new Summary(List.of(), List.of(), settings, List.copyOf(all.values()));
    volume.replace(Summary.LIVE, summary.toJson());
  }

  /**
   * Puts rows of a per-second table into their shards, each in place of any earlier one with its
   * key, so that writing twice changes nothing. A field must have one writer at a time.
   */
  public void put(Table table, ZoneId zone, List<Row> rows) throws IOException {
    Map<Shard, List<Row>> byShard = new LinkedHashMap<>();
    for (Row row : rows) {
      Shard shard = Shard.of(row.text("field"), SortKey.lastNumber(SortKey.of(row)));
      byShard.computeIfAbsent(shard, key -> new ArrayList<>()).add(row);
    }
    for (Map.Entry<Shard, List<Row>> shard : byShard.entrySet()) {
      String name = table.name() + "/" + shard.getKey().fileName();
      Map<byte[], Line> lines = new TreeMap<>(Arrays::compareUnsigned);
      CsvCells cells = new CsvCells(table, zone, line -> lines.put(line.key(), line));
      if (volume.exists(name)) {
        String text = new String(volume.read(name), UTF_8);
        int body = text.indexOf('\n') + 1;
        new CsvRows(table, text.substring(0, body))
            .parse(text.substring(body))
            .forEach(cells::write);
      }
      shard.getValue().forEach(cells::write);
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      content.writeBytes(CsvCells.header(table));
      lines.values().forEach(line -> content.writeBytes(line.text()));
      volume.replace(name, content.toByteArray());
    }
  }
}
