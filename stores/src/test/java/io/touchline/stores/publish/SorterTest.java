package io.touchline.stores.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.touchline.stores.csv.Line;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SorterTest {
  @TempDir Path scratch;

  @ParameterizedTest(name = "{0} lines in {1} bytes, {2} runs at a time")
  @CsvSource({"0, 100, 2, 0", "5000, 10000000, 2, 0", "5000, 50000, 256, 7", "5000, 5000, 3, 70"})
  void sortsWhatDoesNotFitInMemoryAndLeavesNoFiles(int count, int memory, int fanIn, int leastRuns)
      throws IOException {
    Random random = new Random(count);
    Sorter sorter = new Sorter(scratch, memory, fanIn);
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Line line = new Line(new byte[random.nextInt(3)], new byte[random.nextInt(9)]);
      random.nextBytes(line.key());
      random.nextBytes(line.text());
      lines.add(line);
      sorter.add(line);
    }
    assertThat(scratch.toFile().list()).hasSizeGreaterThanOrEqualTo(leastRuns);

    List<Line> sorted = new ArrayList<>();
    sorter.drainTo(sorted::add);

    lines.sort(null);
    assertThat(sorted).usingElementComparator(Line::compareTo).isEqualTo(lines);
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aSpillThatFailsNamesItsFolderAndTheCure() {
    Path gone = scratch.resolve("gone");
    assertThatIOException()
        .isThrownBy(() -> new Sorter(gone, 0, 2).add(new Line(new byte[1], new byte[1])))
        .withMessageContainingAll("temporary file in " + gone, "make room there");
  }
}
