package io.touchline.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.util.CoderUtils;
import org.junit.jupiter.api.Test;

class RecordCoderTest {
  enum Colour {
    RED
  }

  sealed interface Shape permits Circle {}

  record Circle(double radius) implements Shape {}

  record Everything(
      boolean flag,
      int small,
      Long absent,
      String text,
      LocalDate day,
      Instant time,
      Colour colour,
      Shape shape,
      List<String> list,
      Map<String, Long> map,
      byte[] bytes,
      int[] ints,
      long[] longs,
      double[] doubles) {}

  record Before(String name) {}

  record After(String name, long added, String note) {}

  @Test
  void everyKindOfComponentComesBack() throws Exception {
    Everything value =
        new Everything(
            true,
            -3,
            null,
            "足球",
            LocalDate.of(2025, 3, 15),
            Instant.ofEpochSecond(-5, 7),
            Colour.RED,
            new Circle(0.1),
            List.of("a", ""),
            Map.of("k", Long.MIN_VALUE),
            new byte[] {-1},
            new int[] {1, -2},
            new long[] {Long.MAX_VALUE},
            new double[] {-0.5});
    assertThat(CoderUtils.clone(RecordCoder.of(Everything.class), value))
        .usingRecursiveComparison()
        .isEqualTo(value);
  }

  @Test
  void aRecordThatGainedComponentsReadsItsOlderBytes() throws Exception {
    byte[] stored = CoderUtils.encodeToByteArray(RecordCoder.of(Before.class), new Before("a"));
    assertThat(CoderUtils.decodeFromByteArray(RecordCoder.of(After.class), stored))
        .isEqualTo(new After("a", 0, null));
  }

  @Test
  void bytesOfANewerReleaseAreRefused() throws Exception {
    byte[] longer =
        CoderUtils.encodeToByteArray(RecordCoder.of(After.class), new After("a", 1, ""));
    for (byte[] stored : List.of(longer, HexFormat.of().parseHex("0200"))) {
      assertThatThrownBy(() -> CoderUtils.decodeFromByteArray(RecordCoder.of(Before.class), stored))
          .hasMessageContaining("written by a newer Touchline");
    }
  }
}
