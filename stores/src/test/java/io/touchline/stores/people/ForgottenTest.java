package io.touchline.stores.people;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForgottenTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/forgotten-1");

  @Test
  void aListOfFormat1IsReadAndWrittenAsItWas() throws IOException {
    Forgotten stored = new ForgottenFile(FORMAT_1).read();

    assertThat(stored.hasUser("fan-1")).isTrue();
    assertThat(stored.hasUser("Fan-1")).isFalse();
    assertThat(stored.hasPlayer("Ana")).isTrue();
    assertThat(FORMAT_1.resolve(ForgottenFile.NAME)).hasContent(stored.text());
    assertThatThrownBy(() -> ForgottenPerson.parse("{\"format\":2}"))
        .hasMessageContaining("newer Touchline");
  }

  @Test
  void anOpenEndedRowOfTheRosterGivesWayToTheNextWearerButTheirOwnSecondsDoNot()
      throws IOException {
    Forgotten stored = new ForgottenFile(FORMAT_1).read();

    assertThat(stored.hasFrame("7", 5000, null)).isTrue();
    assertThat(stored.hasFrame("7", 5000, "Bea")).isFalse();
    assertThat(stored.hasFrame("7", 3000, "Bea")).isTrue();
    assertThat(stored.hasFrame("7", 9000, null)).isFalse();
    assertThat(stored.hasFrame("8", 9000, "Ana")).isTrue();
  }

  @Test
  void aMentionIsNoPartOfAnotherKeyOrName() {
    Forgotten who =
        Forgotten.of(
                List.of(
                    ForgottenPerson.user("fan-1"),
                    ForgottenPerson.player("Ana", List.of()),
                    ForgottenPerson.player("张伟", List.of())))
            .sparing(List.of("Ana Maria", "张伟杰"));

    assertThat(who.users().hideIn("fan-12 fan-1-b /u/fan-1?a \"fan-1"))
        .isEqualTo("fan-12 fan-1-b /u/…?a \"…");
    assertThat(who.players().hideIn("ANA's banana, Ana Maria, 张伟康复, 张伟杰"))
        .isEqualTo("…'s banana, Ana Maria, …康复, 张伟杰");
  }

  @Test
  void settingsLoseTheirKeysAndNothingElse() {
    Forgotten who = Forgotten.of(List.of(ForgottenPerson.user("7")));

    assertThat(
            who.hideIn(
                Map.of("ignoreUsers", List.of("7", "8"), "ignoreTags", List.of("7"), "uvDays", 7)))
        .isEqualTo(Map.of("ignoreUsers", List.of("8"), "ignoreTags", List.of("7"), "uvDays", 7));
  }
}
