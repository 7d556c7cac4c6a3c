package io.touchline.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.live.StoreContents.Count;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stores a savepoint of today's code beside the earlier ones, which stay: {@code dev/test
 * -Dtest=NewSavepointSample -Dformat=2}.
 */
class NewSavepointSample {
  @Test
  void store(@TempDir Path folder) throws Exception {
    Integer format = Integer.getInteger("format");
    assertThat(format).as("-Dformat=N").isNotNull();
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      long now = System.currentTimeMillis();
      Sample.fillTopic(servers.topicName("frames"), now, Sample.FRAMES_BEFORE);
      Sample.fillTopic(servers.topicName("views"), now, Sample.VIEWS_BEFORE);
      Sample.fillQueue(servers.queue("amqp", "searches"), Sample.SEARCHES_BEFORE);
      Sample.fillQueue(servers.queue("amqp1", "calls"), Sample.CALLS_BEFORE);
      Servers.Stores stores = servers.newStores();
      try (LiveRun run = new LiveRun(Sample.options(servers, stores, folder), folder)) {
        run.await()
            .until(
                () -> stores.tallies().values().stream().mapToLong(Count::used).sum() == 2 * 106);
        run.stop();
      }
    }
    Path sample = Sample.SAVEPOINTS.resolve("savepoint-" + format + ".zip");
    try (OutputStream out = Files.newOutputStream(sample, StandardOpenOption.CREATE_NEW);
        ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.setLevel(9);
      for (Path file : LiveRun.savepointFiles(folder.resolve("state"))) {
        zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
        Files.copy(file, zip);
      }
    }
  }
}
