package io.touchline.pipelines.forget;

import io.touchline.club.Club;
import io.touchline.pipelines.season.SeasonTraces;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.season.Season;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/**
 * A season folder. Its figures are not edited: the person is taken out of what it keeps, and the
 * days that they were in are worked out again.
 */
public final class SeasonPlace extends ResultPlace {
  private final SeasonTraces traces;
  private final IORunnable update;

  /** The update is a change that adds nothing, and so takes up the folder's list. */
  SeasonPlace(Path root, IORunnable update) throws IOException {
    super(root, (results, file) -> {});
    this.update = update;
    traces = new SeasonTraces(root, Season.read(root));
  }

  /** What the name of an editing server's temporary folder begins with. */
  public static String scratchPrefix(Path season) throws IOException {
    String path = season.toFile().getCanonicalPath();
    return "touchline-edit-" + UUID.nameUUIDFromBytes(path.getBytes(StandardCharsets.UTF_8)) + "-";
  }

  Club club() throws IOException {
    traces.requireNoEdits();
    return traces.club();
  }

  @Override
  public void sweep(Erasure erasure) throws IOException {
    if (erasure.dry()) {
      super.sweep(erasure);
      traces.count(erasure);
      return;
    }
    close();
    update.run();
    // The page keeps uploads, and for its undo what the last change removed.
    String prefix = scratchPrefix(root);
    File[] scratches =
        FileUtils.getTempDirectory().listFiles((folder, name) -> name.startsWith(prefix));
    for (File scratch : Objects.requireNonNullElse(scratches, new File[0])) {
      FileUtils.cleanDirectory(scratch);
    }
  }
}
