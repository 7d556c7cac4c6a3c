package io.touchline.stores.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a result folder's file without some rows, and with others changed. */
public final class CsvSieve {
  /** Says what becomes of each row. */
  public interface Judge {
    /** Whether a row with this text in a column is worth parsing. */
    default boolean concerns(String column, String text) {
      return true;
    }

    /** The row as it is to be; null to leave it out. */
    @Nullable Row judge(Row row);
  }

  private CsvSieve() {}

  /** Returns how many rows stay. One that is not changed stays byte for byte. */
  public static long copy(Path file, Table table, ZoneId zone, Judge judge, OutputStream out)
      throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long[] ends = CsvBlocks.ends(channel::read);
      InputStream in = new BufferedInputStream(Channels.newInputStream(channel), 1 << 18);
      byte[] header = in.readNBytes((int) ends[0]);
      out.write(header);
      CsvRows rows = new CsvRows(table, new String(header, UTF_8));
      Map<String, Integer> texts = new HashMap<>();
      table.columns().stream()
          .filter(column -> column.type() == Column.Type.TEXT && rows.indexOf(column.name()) >= 0)
          .forEach(column -> texts.put(column.name(), rows.indexOf(column.name())));
      long kept = 0;
      for (int block = 1; block < ends.length; block++) {
        RowCursor cursor = rows.cursor(in.readNBytes((int) (ends[block] - ends[block - 1])), 0);
        while (cursor.next()) {
          byte[] line =
              concerns(judge, cursor, texts)
                  ? judged(cursor.line(), rows, zone, judge)
                  : cursor.line();
          out.write(line);
          kept += line.length == 0 ? 0 : 1;
        }
      }
      return kept;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw CsvRows.damaged(file, e);
    }
  }

  private static boolean concerns(Judge judge, RowCursor row, Map<String, Integer> texts) {
    for (Map.Entry<String, Integer> column : texts.entrySet()) {
      if (judge.concerns(column.getKey(), row.text(column.getValue()))) {
        return true;
      }
    }
    return false;
  }

  private static byte[] judged(byte[] line, CsvRows rows, ZoneId zone, Judge judge) {
    Row row = rows.parseOne(new String(line, UTF_8));
    Row after = judge.judge(row);
    if (row.equals(after)) {
      return line;
    }
    ByteBuilder text = new ByteBuilder();
    if (after != null) {
      new CsvCells(after.table(), zone, changed -> text.add(changed.text())).write(after);
    }
    return text.take();
  }
}
