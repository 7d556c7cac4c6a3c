package io.touchline.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShardTest {
  /** A checkpoint holds state under these numbers; other ones would count its users again. */
  @Test
  void aHashKeepsItsShard() {
    assertThat(IntStream.of(0, 1, 2, -1, Integer.MAX_VALUE).map(hash -> Shard.numberOf(hash, 1024)))
        .containsExactly(0, 632, 241, 391, 133);
  }

  @Test
  void idsThatCountUpAreSpreadEvenly() {
    Map<Integer, Long> sizes =
        IntStream.range(0, 128_000)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> Shard.numberOf(("user" + i).hashCode(), 128), Collectors.counting()));
    assertThat(sizes.values()).hasSize(128).allMatch(size -> size > 800 && size < 1200);
  }

  @Test
  void aTopicKeepsItsHash() {
    View view = new View(0, "user", "leeds", "é");
    ViewCursor cursor = new ViewCursor(EventBatch.of(List.of(view)));
    assertThat(cursor.next()).isTrue();
    // String's formula over the signed UTF-8 bytes of the city and then the topic.
    assertThat(cursor.topicHash()).isEqualTo(31 * (31 * "leeds".hashCode() - 61) - 87);
  }

  /** Stores hold witnesses that are made of these. */
  @Test
  void aViewsTextsHaveTheHashCodesOfTheirStrings() {
    ViewCursor view = new ViewCursor(EventBatch.of(List.of(new View(0, "u😀", "leeds", "café"))));
    assertThat(view.next()).isTrue();
    assertThat(List.of(view.cityHashCode(), view.topicHashCode(), view.userHashCode()))
        .containsExactly("leeds".hashCode(), "café".hashCode(), "u😀".hashCode());
  }

  @Test
  void theHashCodeOfAnIdOfAnyLengthIsThatOfItsString() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      int[] letters = random.ints(i % 40, 0, i % 3 == 0 ? 140 : 128).toArray();
      String id = new String(letters, 0, letters.length);
      ViewCursor view = new ViewCursor(EventBatch.of(List.of(new View(0, id, id, "é"))));
      view.next();
      assertThat(view.cityHashCode()).as(id).isEqualTo(id.hashCode());
      assertThat(view.userHashCode()).as(id).isEqualTo(id.hashCode());
    }
  }
}
