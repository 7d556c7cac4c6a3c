package io.touchline.stores.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SuggesterTest {
  private static final List<String> LETTERS = List.of("a", "b", "球", "\ufa0e", "😀");

  @Test
  void theIndexGivesWhatSortingAllMatchesGives() {
    Random random = new Random(1);
    for (int size : new int[] {0, 1, 2, 3, 37, 500}) {
      Map<String, Long> users = new HashMap<>();
      SuggestionIndex index =
          new SuggestionIndex(
              out -> {
                for (int i = 0; i < size; i++) {
                  String query = text(random, 1 + random.nextInt(4));
                  long count = 1L + random.nextInt(6);
                  users.merge(query, count, Math::max);
                  out.accept(query, count);
                }
              });
      for (int i = 0; i < 30; i++) {
        String prefix = text(random, i % 3);
        assertThat(index.matching(new QueryPrefix(prefix), 3).toList())
            .isEqualTo(
                users.keySet().stream()
                    .filter(query -> query.startsWith(prefix) && users.get(query) >= 3)
                    .sorted(
                        Comparator.<String, Long>comparing(users::get)
                            .thenComparing(query -> query.getBytes(UTF_8), Arrays::compareUnsigned)
                            .reversed())
                    .toList());
      }
    }
  }

  @Test
  @Timeout(120)
  void theOldIndexAnswersWhileANewOneIsMadeAndAfterAFailure() throws InterruptedException {
    AtomicInteger readings = new AtomicInteger();
    Semaphore begun = new Semaphore(0);
    Semaphore mayEnd = new Semaphore(0);
    try (Suggester suggester =
        new Suggester(
            null,
            out -> {
              int reading = readings.incrementAndGet();
              if (reading == 2) {
                throw new IllegalStateException("down");
              } else if (reading > 2) {
                begun.release();
                mayEnd.acquireUninterruptibly();
              }
              out.accept("reading " + reading, 3);
            })) {
      QueryPrefix any = new QueryPrefix("");
      assertThat(suggester.matching(any, 3)).containsExactly("reading 1");
      begun.acquire();
      assertThat(suggester.matching(any, 3)).containsExactly("reading 1");
      mayEnd.release();
      begun.acquire();
      assertThat(suggester.matching(any, 3)).containsExactly("reading 3");
      mayEnd.release();
    }
  }

  private static String text(Random random, int letters) {
    return random
        .ints(letters, 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }
}
