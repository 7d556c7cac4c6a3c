package io.touchline.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ParquetExampleTest {
  @Test
  void duckDbReadsTheSecondsWithTheirTimesAndNulls() throws Exception {
    Files.deleteIfExists(Path.of("target/seconds.parquet"));
    ParquetExample.main(new String[0]);

    Properties offline = new Properties();
    offline.put("autoinstall_known_extensions", "false");
    offline.put("autoload_known_extensions", "false");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
        Statement sql = duckDb.createStatement();
        ResultSet row =
            sql.executeQuery(
                """
                SELECT concat_ws(' | ', tag, count(*), round(sum(distance_m), 1), count(heart_rate),
                  epoch_ms(min(time)), typeof(min(time)), typeof(min(steps)))
                FROM 'target/seconds.parquet' GROUP BY tag
                """)) {
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1))
          .isEqualTo("tag-7 | 11 | 30.0 | 0 | 1742040000000 | TIMESTAMP WITH TIME ZONE | BIGINT");
    }
  }
}
