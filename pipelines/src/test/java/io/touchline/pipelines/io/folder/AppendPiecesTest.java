package io.touchline.pipelines.io.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.pipelines.sieve.ForgetWatch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.transforms.DoFnTester;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendPiecesTest {
  private static final Piece ONE = piece(0, "one\n");
  private static final Piece TWO = piece(4, "two\n");
  private static final Piece THREE = piece(8, "three\n");

  @TempDir Path folder;

  @Test
  void piecesThatComeAgainAfterACrashCompleteTheFileAndRepeatNothing() throws Exception {
    Files.writeString(folder.resolve("a.jsonl"), "one\ntw");

    write(THREE, TWO);
    write(ONE);
    write(TWO);

    assertThat(folder.toFile().list()).containsExactly("a.jsonl");
    assertThat(folder.resolve("a.jsonl")).hasContent("one\ntwo\nthree\n");
  }

  @Test
  void aPieceWhoseFileWasTakenAwayGetsItsOwn() throws Exception {
    write(ONE);
    Files.delete(folder.resolve("a.jsonl"));

    write(TWO, THREE);
    write(Piece.end("a.jsonl", 14));

    assertThat(folder.toFile().list()).containsExactly("a-4.jsonl");
    assertThat(folder.resolve("a-4.jsonl")).hasContent("two\nthree\n");
  }

  @SuppressWarnings("deprecation") // No runner lets a test choose the bundles.
  private void write(Piece... bundle) throws Exception {
    try (DoFnTester<Piece, Void> step =
        DoFnTester.of(new AppendPieces(folder.toString(), new ForgetWatch()))) {
      step.processBundle(bundle);
    }
  }

  private static Piece piece(long offset, String text) {
    return new Piece("a.jsonl", offset, text.getBytes(UTF_8));
  }
}
