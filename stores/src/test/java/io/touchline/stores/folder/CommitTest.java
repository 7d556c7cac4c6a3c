package io.touchline.stores.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CommitTest {
  @TempDir Path season;

  /** Commits a change, and says when the JVM begins to stop. */
  static final class Committer {
    public static void main(String[] arguments) throws IOException {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("stopping")));
      Commit.run(Path.of(arguments[0]), Set.of("gone.csv"));
    }
  }

  @Test
  void aChangeThatAWriterOfFormat1LeftHalfDoneIsFinished() throws IOException {
    LocalStorage folder = new LocalStorage(season);
    for (String name : List.of("gone.csv", "seconds/gone.csv", "kept.csv", "sessions.csv")) {
      folder.replace(name, new byte[0]);
    }
    folder.replace(".season/new/sessions.csv", "new".getBytes(UTF_8));
    folder.replace(".season/commit.txt", "gone.csv\nseconds/gone.csv".getBytes(UTF_8));

    Commit.finish(season);

    assertThat(folder.list("")).containsExactly("kept.csv", "sessions.csv");
    assertThat(season.resolve("sessions.csv")).hasContent("new");
  }

  @Test
  @Timeout(120)
  void aWriterThatIsToldToStopFirstPutsEveryFileInItsPlace() throws Exception {
    LocalStorage folder = new LocalStorage(season);
    folder.replace("gone.csv", new byte[0]);
    folder.replace(Commit.NEW + "/sessions.csv", new byte[0]);
    folder.replace(Commit.NEW + "/" + Summary.REPLAY, new byte[0]);
    Process writer;
    // This holds the writer between its journal and its renames.
    try (FolderLock unused = FolderLock.tryOn(season, ".commit-lock")) {
      writer =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  Committer.class.getName(),
                  season.toString())
              .start();
      while (!Commit.isUnderWay(season)) {
        assertThat(writer.waitFor(10, TimeUnit.MILLISECONDS)).isFalse();
      }
      writer.toHandle().destroy();
      assertThat(writer.inputReader().readLine()).isEqualTo("stopping");
    }
    writer.waitFor();

    assertThat(folder.list("")).containsExactly("sessions.csv", Summary.REPLAY);
  }
}
