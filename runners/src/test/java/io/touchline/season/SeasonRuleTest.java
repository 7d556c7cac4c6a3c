package io.touchline.season;

import static io.touchline.season.Folders.DIRECT;
import static io.touchline.season.Folders.done;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The one rule: whatever was added, repeated, edited and removed, in whatever order, the folder
 * equals one replay. {@code -Dseason.seeds=50} tries more orders, and compares after each step.
 */
class SeasonRuleTest {
  private static final int SEEDS = Integer.getInteger("season.seeds", 1);

  private enum Step {
    ADD,
    ADD_MORE,
    ADD_WITH_OPTIONS,
    ADD_THE_REST,
    REPEAT_AND_GROW,
    REMOVE,
    REMOVE_MORE,
    ROSTER,
    PERIODS,
    CALENDAR_AND_PITCHES,
    SETTING
  }

  @TempDir Path temp;

  private final Map<String, MadeUpFiles.Source> held = new LinkedHashMap<>();
  private final Map<String, String> club = new TreeMap<>();
  private final Map<String, String> settings =
      new TreeMap<>(
          Map.of("timeZone", MadeUpFiles.ZONE.getId(), "snapshotEvery", "12h", "minUsers", "2"));
  private final List<String> story = new ArrayList<>();
  private Path season;

  /** What the last command printed. */
  private String said = "";

  static IntStream seeds() {
    return IntStream.range(0, SEEDS).map(i -> i + Integer.getInteger("season.firstSeed", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theFolderEqualsOneReplay(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    List<MadeUpFiles.Source> files = MadeUpFiles.all(random);
    season = temp.resolve("season");
    MadeUpFiles.Source vest =
        files.stream().filter(file -> !file.options().isEmpty()).findAny().orElseThrow();
    files.remove(vest);
    Collections.shuffle(files, random);
    save("roster", MadeUpFiles.roster(random));
    save("pitches", MadeUpFiles.pitches(6));
    List<MadeUpFiles.Source> first = new ArrayList<>(files.subList(2, 5));
    files.subList(0, 2).forEach(file -> first.add(file.firstHalf()));
    first.add(MadeUpFiles.fixes());
    add(first, options(settings));

    List<Step> steps = Arrays.asList(Step.values());
    Collections.shuffle(steps, random);
    for (Step step : steps) {
      // A new setting works everything out again, which would hide an earlier fault.
      if (SEEDS > 1 || step == Step.SETTING) {
        Folders.assertSameResults(season, replay(), story);
      }
      switch (step) {
        case ADD -> add(files.subList(5, 6), List.of());
        case ADD_MORE -> add(files.subList(6, 8), List.of());
        case ADD_THE_REST -> add(files.subList(8, files.size()), List.of());
        case ADD_WITH_OPTIONS -> add(List.of(vest), vest.options());
        case REPEAT_AND_GROW -> add(files.subList(0, 3), List.of());
        case REMOVE, REMOVE_MORE ->
            remove(List.copyOf(held.values()).get(random.nextInt(held.size())));
        case ROSTER -> edit("roster", MadeUpFiles.roster(random), random);
        case PERIODS -> edit("periods", MadeUpFiles.periods(random), random);
        case CALENDAR_AND_PITCHES -> {
          // They bear on different days, so that one job tests both.
          save("pitches", MadeUpFiles.pitches(2 + random.nextInt(4)));
          edit("calendar", MadeUpFiles.calendar(random), random);
        }
        case SETTING ->
            change(
                List.of(
                        "highSpeed=6.5",
                        "uvDays=3",
                        "ignoreUsers=u1",
                        "ignoreTags=8",
                        "timeZone=Asia/Tokyo")
                    .get(random.nextInt(5)));
      }
      season = Files.move(season, temp.resolve("after-" + step));
    }
    Folders.assertSameResults(season, replay(), story);
  }

  @Test
  void aChangeReachesTheOtherDaysThatDependOnIt() throws IOException {
    Map<String, MadeUpFiles.Source> files =
        MadeUpFiles.all(new Random(1)).stream()
            .collect(Collectors.toMap(MadeUpFiles.Source::name, file -> file));
    String events =
        "type,time,userKey,query,counter,id\nsearch,%1$sT10:00,u1,%1$s,,\ncall,%1$sT10:00,,,sms,7\n";
    Function<String, MadeUpFiles.Source> on =
        day -> new MadeUpFiles.Source("appEvents", day + ".csv", events.formatted(day));
    season = temp.resolve("season");
    save("pitches", MadeUpFiles.pitches(6));
    add(
        List.of(
            files.get("tuesday.txt"),
            MadeUpFiles.fixes(),
            on.apply("2025-02-01"),
            new MadeUpFiles.Source(
                "searches", "feb.csv", "time,userKey,query\n2025-02-15T10:00,u1,kit\n"),
            on.apply("2025-03-01"),
            on.apply("2025-09-01")),
        options(settings));

    // Histories need only the searches that are kept beside a file.
    for (SeasonRecording one : Season.read(season).recordings()) {
      if (one.name().equals("feb.csv")) {
        Files.delete(season.resolve(one.file()));
      }
    }
    // Monday's tags show up Tuesday's clock, and the call was made before it was first counted.
    add(List.of(files.get("monday.txt"), on.apply("2025-01-01")), List.of());
    assertThat(said).contains("Tag 10 has a wrong clock");
    // The user's history goes back half a year, and only one day has fixes near the changed pitch.
    save("pitches", MadeUpFiles.pitches(4));
    remove(on.apply("2025-09-01"));
    assertThat(said)
        .contains("Worked out the frames of 2025-03-20.", "Notices on other days")
        .doesNotContain("wrong clock");

    Folders.assertSameResults(season, replay(), story);
    assertThat(season.resolve("summary.json")).content().contains("Tag 10 has a wrong clock");
    assertThat(Outcome.rows(season.resolve("search_history.csv"))).hasSize(4);
  }

  @Test
  void typingThatGoesOnInAnotherDaysFileCountsOnceAndSuggestionsSpanTheFiles() throws IOException {
    BiFunction<String, String, MadeUpFiles.Source> file =
        (name, rows) -> new MadeUpFiles.Source("searches", name, "time,userKey,query\n" + rows);
    season = temp.resolve("season");
    settings.put("typingPause", "4s");
    add(
        List.of(
            file.apply("earlier.csv", "2025-03-03T10:00,u3,ticket\n2025-03-03T10:00,u4,bus\n"),
            file.apply("eve.csv", "2025-03-07T23:59:58,u1,ti\n2025-03-07T23:59:59,u2,ti\n")),
        options(settings));
    assertThat(season.resolve("hot_searches.csv")).content().contains(",ti,2");

    add(List.of(file.apply("next.csv", "2025-03-08T00:00:01,u1,ticket\n")), List.of());

    Folders.assertSameResults(season, replay(), story);
    assertThat(season.resolve("suggestions.csv"))
        .hasContent("day,query,users\n2025-03-08,ticket,2");
    assertThat(Outcome.rows(season.resolve("hot_searches.csv"))).isEmpty();
  }

  /** The originals are gone afterwards. */
  private void add(List<MadeUpFiles.Source> some, List<String> options) throws IOException {
    Path originals = Files.createTempDirectory(temp, "originals");
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(write(some, originals, MadeUpFiles.Source::text));
    run("add " + some.stream().map(MadeUpFiles.Source::name).toList(), arguments);
    some.forEach(file -> held.put(file.name(), file));
    PathUtils.deleteDirectory(originals);
  }

  private void remove(MadeUpFiles.Source file) {
    story.add("remove " + file.name());
    said =
        done(Outcome.of("recordings", DIRECT, "--out=" + season, "--remove=" + file.name())).out();
    held.remove(file.name());
  }

  private void save(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(season.resolve("club")).resolve(name + ".csv"), text);
    club.put(name, text);
  }

  /** Gives a club file anew, or edits or deletes the folder's own. */
  private void edit(String name, String text, Random random) throws IOException {
    Path own = Files.createDirectories(season.resolve("club")).resolve(name + ".csv");
    if (club.containsKey(name) && random.nextInt(4) == 0) {
      Files.delete(own);
      club.remove(name);
      run("delete " + name, List.of());
      return;
    }
    boolean inPlace = random.nextBoolean();
    Path file = Files.writeString(inPlace ? own : temp.resolve(name + ".csv"), text);
    club.put(name, text);
    run(text, inPlace ? List.of() : List.of("--" + name + "=" + file));
  }

  private void change(String setting) {
    settings.put(setting.replaceFirst("=.*", ""), setting.replaceFirst(".*=", ""));
    run(setting, List.of("--" + setting));
  }

  private void run(String step, List<String> options) {
    story.add(step);
    said = Folders.add(season, options.toArray(String[]::new)).out();
  }

  private Path replay() throws IOException {
    Path input = Files.createTempDirectory(temp, "replay");
    List<String> arguments = new ArrayList<>(options(settings));
    arguments.addAll(write(held.values(), input, MadeUpFiles.Source::usual));
    for (Map.Entry<String, String> file : club.entrySet()) {
      Path path = Files.writeString(input.resolve(file.getKey() + ".csv"), file.getValue());
      arguments.add("--" + file.getKey() + "=" + path);
    }
    done(Outcome.of("run", arguments, DIRECT, "--out=" + input.resolve("out")));
    return input.resolve("out");
  }

  /** Writes a folder for each stream, and returns the options that name those. */
  private static Set<String> write(
      Collection<MadeUpFiles.Source> files, Path folder, Function<MadeUpFiles.Source, String> text)
      throws IOException {
    Set<String> options = new TreeSet<>();
    for (MadeUpFiles.Source file : files) {
      Path stream = Files.createDirectories(folder.resolve(file.stream()));
      Files.writeString(stream.resolve(file.name()), text.apply(file));
      options.add("--" + file.stream() + "=" + stream);
    }
    return options;
  }

  private static List<String> options(Map<String, String> values) {
    return values.entrySet().stream().map(option -> "--" + option).toList();
  }
}
