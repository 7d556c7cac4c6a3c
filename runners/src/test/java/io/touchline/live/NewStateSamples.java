package io.touchline.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.live.StoreContents.Count;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stores state of today's code beside the earlier samples, which stay: {@code dev/test
 * -Dtest=NewStateSamples -Dformat=2}.
 */
class NewStateSamples {
  @TempDir Path folder;

  @BeforeAll
  static void requireFormat() {
    assertThat(Integer.getInteger("format")).as("-Dformat=N").isNotNull();
  }

  @Test
  void savepoint() throws Exception {
    run(1, false);
    zip(LiveRun.savepointFiles(folder.resolve("state")).get(0).getParent(), "savepoint");
  }

  /** With two subtasks, a queue has an idle split as well. */
  @Test
  void killed() throws Exception {
    run(2, true);
    zip(folder.resolve("state"), "killed");
  }

  @Test
  void app() throws Exception {
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      Servers.Stores stores = servers.newStores();
      long now = System.currentTimeMillis();
      Sample.fillTopic(servers.topicName("views"), now, Sample.VIEWS_BEFORE);
      Sample.fillTopic(servers.topicName("searches"), now, Sample.TYPING_BEFORE);
      try (LiveRun run = new LiveRun(Sample.appOptions(servers, stores, folder), folder)) {
        run.await()
            .until(() -> stores.tallies().values().stream().mapToLong(Count::read).sum() == 2 * 3);
        run.stop();
      }
      assertThat(stores.contents().values()).doesNotContainKey("redis touchline:hot:2025-03-15");
    }
    zip(LiveRun.savepointFiles(folder.resolve("state")).get(0).getParent(), "app");
  }

  private void run(int parallelism, boolean killed) throws Exception {
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      long now = System.currentTimeMillis();
      Sample.fillTopic(servers.topicName("frames"), now, Sample.FRAMES_BEFORE);
      Sample.fillTopic(servers.topicName("views"), now, Sample.VIEWS_BEFORE);
      Sample.fillQueue(servers.queue("amqp", "searches"), Sample.SEARCHES_BEFORE);
      Sample.fillQueue(servers.queue("amqp1", "calls"), Sample.CALLS_BEFORE);
      Servers.Stores stores = servers.newStores();
      List<String> options = Sample.options(servers, stores, folder);
      options.set(options.indexOf("--parallelism=1"), "--parallelism=" + parallelism);
      try (LiveRun run = new LiveRun(options, folder)) {
        run.await()
            .until(
                () -> stores.tallies().values().stream().mapToLong(Count::used).sum() == 2 * 106);
        if (killed) {
          // The second checkpoint from now began after all had been read.
          for (int i = 0; i < 2; i++) {
            long before = newestCheckpoint();
            run.await().ignoreExceptions().until(() -> newestCheckpoint() > before);
          }
        } else {
          run.stop();
        }
      }
    }
  }

  private long newestCheckpoint() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("state/run-1"), 3)) {
      return files
          .filter(file -> file.endsWith("_metadata"))
          .mapToLong(file -> file.toFile().lastModified())
          .max()
          .orElse(0);
    }
  }

  private static void zip(Path root, String kind) throws IOException {
    Path sample = Sample.SAVEPOINTS.resolve(kind + "-" + Integer.getInteger("format") + ".zip");
    try (OutputStream out = Files.newOutputStream(sample, StandardOpenOption.CREATE_NEW);
        ZipOutputStream zip = new ZipOutputStream(out);
        Stream<Path> files = Files.walk(root)) {
      zip.setLevel(9);
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.startsWith(root.resolve("scratch"))) {
          zip.putNextEntry(new ZipEntry(root.relativize(file).toString()));
          Files.copy(file, zip);
        }
      }
    }
  }
}
