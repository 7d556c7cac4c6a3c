package io.touchline.typing;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.Search;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          0 t, 1000 Ti, 2000 ｔｉｃ, 3000 ticket         | ticket
          0 kit, 4000 kits                              | kits
          0 kit, 4001 kits                              | kit, kits
          0 kit, 500 bus, 900 kits                      | bus, kits
          0 kit, 500 kit                                | kit, kit
          0 kit, 3000 kit_, 6000 kit_bag                | kit_bag
          0 t, 0 ti, 0 tic                              | tic
          0 tickets, 500 ticket                         | tickets, ticket
          0 tix, 500 ti, 1000 tic                       | tix, tic
          0 kits, 100 kit, 200 ki, 300 k, 400 _         | kits, _
          0 zu, 500 zu'qiu, 900 足球, 1500 足球p, 2000 足球票 | 足球票
          0 球衣, 500 球票, 900 球                       | 球衣, 球票, 球
          0 kit 7, 500 球衣                             | kit 7, 球衣
          """)
  void whatCounts(String typed, String counted) {
    List<Search> searches = new ArrayList<>();
    for (String one : typed.split(", ", -1)) {
      String[] cells = one.split(" ", 2);
      searches.add(new Search(Long.parseLong(cells[0]), "u", cells[1].replace('_', ' '), false));
    }
    List<Search> shuffled = new ArrayList<>(searches);
    Collections.shuffle(shuffled, new Random(1));

    searches.removeAll(new Typing(4000).unfinished(shuffled));

    assertThat(searches)
        .map(one -> one.query())
        .containsExactly(counted.replace('_', ' ').split(", ", -1));
  }
}
