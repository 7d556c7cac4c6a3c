package io.touchline.simulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * A folder of simulated input, and the truth behind its frames. A stream of size 0 has no file.
 *
 * <pre>{@code
 * Matches drill = Matches.DEFAULT.withTags(4).withDuration(Duration.ofMinutes(5));
 * Simulation input = Simulation.write(SimulationSettings.DEFAULT.withMatches(drill), folder);
 * }</pre>
 *
 * <p>It uses none of the pipeline's arithmetic, so its truth is a fair check.
 *
 * <ul>
 *   <li>A 4-3-3 plays a 4-4-2 on 105 by 68 m. An outfield player covers about 10 km, and a
 *       goalkeeper 5 km. There is no ball, and there are no substitutions, duplicates or bad
 *       records.
 *   <li>Each guard is worn at a random angle, and its sensors have noise, a bias and a range of 16
 *       bits.
 *   <li>Positions drift by 8 cm and scatter by 2 cm. A fix is lost for up to 1.2 s about every 150
 *       s, and jumps by 8 to 20 m about every ten minutes. Frames jitter by a fifth of their
 *       period.
 *   <li>App traffic peaks in the evening and on match days, and a few users, topics, queries and
 *       cities take most of it. Some queries are typed in capitals or with a stray space.
 * </ul>
 *
 * @param truths by day, then by field and tag
 */
public record Simulation(SimulationSettings settings, Path folder, List<Truth> truths) {
  /** Says what the folder holds, and that another simulation may replace it. */
  private static final String MARKER = "simulated.txt";

  public static Simulation write(SimulationSettings settings, Path folder) throws IOException {
    return write(settings, folder, lines -> {});
  }

  /**
   * Writes the files, in place of an earlier simulation's but of nobody else's.
   *
   * @param progress is told how many more frames and events have been written, now and then
   */
  public static Simulation write(SimulationSettings settings, Path folder, LongConsumer progress)
      throws IOException {
    Simulation files = new Simulation(settings, folder, List.of());
    files.claimFolder();
    List<Truth> truths = List.of();
    if (settings.matches().fields() > 0) {
      MatchWriter matches = new MatchWriter(settings);
      try (LineWriter out = files.open(files.frames(), progress)) {
        truths = List.copyOf(matches.writeFrames(out));
      }
      writeRows(files.roster(), matches.roster());
      writeRows(files.periods(), matches.periods());
      writeRows(
          files.truth(),
          Stream.concat(Stream.of(Truth.HEADER), truths.stream().map(Truth::toCsv)).toList());
    }
    AppEventWriter app = new AppEventWriter(settings);
    Traffic traffic = settings.traffic();
    files.writeEvents(files.views(), traffic.views(), app::writeViews, progress);
    files.writeEvents(files.searches(), traffic.searches(), app::writeSearches, progress);
    files.writeEvents(files.calls(), traffic.calls(), app::writeCalls, progress);
    return new Simulation(settings, folder, truths);
  }

  public Path frames() {
    return folder.resolve("frames.txt");
  }

  public Path views() {
    return folder.resolve("views.jsonl");
  }

  public Path searches() {
    return folder.resolve("searches.jsonl");
  }

  public Path calls() {
    return folder.resolve("calls.jsonl");
  }

  public Path roster() {
    return folder.resolve("roster.csv");
  }

  public Path periods() {
    return folder.resolve("periods.csv");
  }

  public Path truth() {
    return folder.resolve("truth.csv");
  }

  /** The options with which {@code touchline run} reads the files, each named for its option. */
  public List<String> runOptions() {
    List<String> options = new ArrayList<>();
    for (Path file : List.of(frames(), roster(), periods(), views(), searches(), calls())) {
      if (Files.exists(file)) {
        options.add("--" + FilenameUtils.getBaseName(file.toString()) + "=" + file);
      }
    }
    options.add("--timeZone=" + settings.start().getZone().getId());
    return options;
  }

  private void claimFolder() throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is a file; give --out a folder");
    }
    Path marker = folder.resolve(MARKER);
    for (Path file :
        List.of(frames(), views(), searches(), calls(), roster(), periods(), truth())) {
      if (Files.exists(marker)) {
        Files.deleteIfExists(file);
      } else if (Files.exists(file)) {
        throw new IllegalArgumentException(
            file + " is not from a simulation and would be lost; give --out another folder");
      }
    }
    Files.createDirectories(folder);
    writeRows(
        marker, List.of("Made up by touchline simulate; the next one replaces it.", "" + settings));
  }

  private void writeEvents(
      Path file, long count, IOConsumer<LineWriter> events, LongConsumer progress)
      throws IOException {
    if (count > 0) {
      try (LineWriter out = open(file, progress)) {
        events.accept(out);
      }
    }
  }

  private LineWriter open(Path file, LongConsumer progress) throws IOException {
    return new LineWriter(Files.newOutputStream(file), settings.start().getZone(), progress);
  }

  private static void writeRows(Path file, List<String> rows) throws IOException {
    Files.writeString(file, String.join("\n", rows) + "\n");
  }
}
