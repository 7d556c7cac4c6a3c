package io.touchline.cli;

import static java.util.stream.Collectors.joining;

import io.touchline.simulation.Matches;
import io.touchline.simulation.Simulation;
import io.touchline.simulation.SimulationSettings;
import io.touchline.simulation.Traffic;
import io.touchline.stores.read.FileErrors;
import io.touchline.time.Durations;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "simulate",
    description = "Writes seeded, lifelike input files, with the true distance and steps.",
    footer = {
      "%nIt writes frames.txt, views.jsonl, searches.jsonl, calls.jsonl, roster.csv, periods.csv"
          + " and truth.csv, which has each player's figures before any sensor noise. A frame takes"
          + " about 110 bytes. It overwrites these only in a folder that has its simulated.txt.",
      "%nExample: touchline simulate --fields=4 --matchDays=10 --rate=20"
    },
    showDefaultValues = true)
final class SimulateCommand implements Callable<Integer> {
  private static final SimulationSettings USUAL = SimulationSettings.DEFAULT;

  @Spec CommandSpec spec;

  @Option(names = "--out", paramLabel = "FOLDER", description = "Where the files go.")
  Path out = Path.of("simulated");

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same files.")
  long seed = USUAL.seed();

  @Option(names = "--start", paramLabel = "TIME", description = "The first kick-off, local time.")
  String start = USUAL.start().toLocalDateTime().toString();

  @Option(names = "--timeZone", paramLabel = "ZONE", description = "The zone of the tags' clocks.")
  String timeZone = USUAL.start().getZone().getId();

  @Option(names = "--fields", paramLabel = "N", description = "Matches a day; 0 for no frames.")
  int fields = USUAL.matches().fields();

  @Option(names = "--tags", paramLabel = "N", description = "Players on each field.")
  int tags = USUAL.matches().tags();

  @Option(names = "--matchDays", paramLabel = "N", description = "Days in a row with matches.")
  int matchDays = USUAL.matches().days();

  @Option(names = "--rate", paramLabel = "HZ", description = "Frames a second from each tag.")
  double rate = USUAL.matches().rateHz();

  @Option(names = "--duration", paramLabel = "LENGTH", description = "Of a match and its break.")
  String duration = Durations.print(USUAL.matches().duration());

  @Option(names = "--days", paramLabel = "N", description = "Of app traffic, to the last match.")
  int days = USUAL.traffic().days();

  @Option(names = "--views", paramLabel = "N", description = "Views over all the days.")
  long views = USUAL.traffic().views();

  @Option(names = "--searches", paramLabel = "N", description = "Searches over all the days.")
  long searches = USUAL.traffic().searches();

  @Option(names = "--calls", paramLabel = "N", description = "API calls over all the days.")
  long calls = USUAL.traffic().calls();

  @Option(names = "--users", paramLabel = "N", description = "People who use the app.")
  int users = USUAL.traffic().audience().users();

  @Option(names = "--topics", paramLabel = "N", description = "Topics that they can view.")
  int topics = USUAL.traffic().audience().topics();

  @Option(names = "--cities", paramLabel = "N", description = "Cities that they live in.")
  int cities = USUAL.traffic().audience().cities();

  @Option(names = "--counters", paramLabel = "N", description = "APIs that are called.")
  int counters = USUAL.traffic().audience().counters();

  @Option(names = "--largeCity", description = "Puts nine users in ten in one city.")
  boolean largeCity;

  @Option(names = "--busyCounter", description = "Sends nine calls in ten to one counter.")
  boolean busyCounter;

  @Override
  public Integer call() throws IOException {
    Matches matches =
        new Matches(fields, tags, matchDays, rate, Durations.parse("--duration", duration));
    Traffic.Audience audience = new Traffic.Audience(users, topics, cities, counters);
    Traffic traffic = new Traffic(days, views, searches, calls, audience, largeCity, busyCounter);
    long total = matches.frames() + views + searches + calls;
    if (total == 0) {
      throw new IllegalArgumentException(
          "There is nothing to simulate; give --fields, --views, --searches or --calls above 0");
    }
    Simulation simulation = write(new SimulationSettings(seed, kickOff(), matches, traffic), total);
    PrintWriter terminal = spec.commandLine().getOut();
    terminal.format(
        Locale.ROOT,
        "Wrote %,d frames, %,d views, %,d searches and %,d calls to %s. Replay them with:%n",
        matches.frames(),
        views,
        searches,
        calls,
        out);
    String options = simulation.runOptions().stream().map(o -> quoted(o)).collect(joining(" "));
    terminal.println("  touchline run " + options + " --out=results");
    return 0;
  }

  private Simulation write(SimulationSettings settings, long total) throws IOException {
    AtomicLong written = new AtomicLong();
    PrintWriter err = spec.commandLine().getErr();
    try (Progress unused =
        new Progress(err, 10, () -> "Simulating: " + 100 * written.get() / total + "%")) {
      return Simulation.write(settings, out, written::addAndGet);
    } catch (IOException e) {
      throw new IOException("Cannot write to " + out + ": " + FileErrors.reason(e), e);
    }
  }

  private ZonedDateTime kickOff() {
    ZoneId zone;
    try {
      zone = ZoneId.of(timeZone);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "--timeZone=" + timeZone + " is not a zone; write it as Europe/London or UTC", e);
    }
    try {
      return LocalDateTime.parse(start.replace(' ', 'T')).atZone(zone);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "--start=" + start + " is not a local time; write it as 2025-03-15T15:00", e);
    }
  }

  /** An argument as a shell must be given it. */
  private static String quoted(String argument) {
    return argument.matches("[\\w=/.:+-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
  }
}
