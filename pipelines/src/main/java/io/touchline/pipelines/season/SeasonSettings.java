package io.touchline.pipelines.season;

import io.touchline.pipelines.Plan;
import io.touchline.pipelines.StoredZone;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.graph.RejectionLimit;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Stages;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.season.Season;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.beam.sdk.io.FileSystems;

/**
 * The zone, thresholds and other options that hold for a whole season.
 *
 * @param given those that were ever given, by name, each with its latest value
 */
public record SeasonSettings(Map<String, String> given) {
  /** Those under which a parser makes something else of a recording. */
  static final List<String> OF_PARSERS = List.of("timeZone", "ignoreTags", "ignoreUsers");

  /** After a change. A new season without a zone takes that of its stores, or else UTC. */
  static SeasonSettings after(
      SeasonChange change, Season before, TouchlineOptions stores, Forgotten forgotten)
      throws IOException {
    Map<String, String> given = new TreeMap<>(before.options());
    given.putAll(change.settings());
    given.replaceAll(
        (option, value) -> {
          List<String> items = new ArrayList<>(Parsers.names(value));
          return items.removeIf(item -> forgotten.isIn(option, item))
              ? String.join(",", items)
              : value;
        });
    given.values().removeIf(String::isEmpty);
    for (String option : List.of(RunSettings.BLOCKLIST, "topicTitles")) {
      given.computeIfPresent(
          option, (name, path) -> FileSystems.matchNewResource(path, false).toString());
    }
    if (!given.containsKey("timeZone")) {
      given.put("timeZone", StoredZone.ofStores(stores).map(ZoneId::getId).orElse("UTC"));
    }
    return new SeasonSettings(given);
  }

  /** The same with the paths of the club's files. */
  SeasonSettings with(ClubCopies club) {
    Map<String, String> all = new TreeMap<>(given);
    all.putAll(club.paths());
    return new SeasonSettings(all);
  }

  public Parsers parsers() {
    return Parsers.of(KeptOptions.parse(given), Plan.zone(given.getOrDefault("timeZone", "UTC")));
  }

  int uvDays() {
    return KeptOptions.parse(given).getUvDays();
  }

  boolean hasTypingPause() {
    return inForce().containsKey(Stages.TYPING_PAUSE);
  }

  RejectionLimit maxRejected() {
    return RejectionLimit.of(given.get("maxRejected"), false);
  }

  /** What shapes the figures, as a summary lists it. It refuses a wrong value. */
  Map<String, Object> inForce() {
    Parsers parsers = parsers();
    return Stages.of(parsers.options(), parsers).settings();
  }

  /** The blocklist's file may have changed or gone, so only a summary knows what it held. */
  private SeasonSettings withoutBlocklist() {
    Map<String, String> others = new TreeMap<>(given);
    others.remove(RunSettings.BLOCKLIST);
    return new SeasonSettings(others);
  }

  /** The names of those under which the figures would differ from a season's. */
  Set<String> alteredFrom(Season season) {
    Map<String, Object> now = withoutBlocklist().inForce();
    Map<String, Object> earlier = new SeasonSettings(season.options()).withoutBlocklist().inForce();
    Set<String> names = new TreeSet<>(now.keySet());
    names.addAll(earlier.keySet());
    names.removeIf(name -> Objects.equals(now.get(name), earlier.get(name)));
    return names;
  }

  /** The season's folder, if the options are such as a season can take. */
  static Path folderOf(TouchlineOptions options) {
    String out = options.getOut();
    if (out == null || out.isBlank() || out.contains("://")) {
      throw new IllegalArgumentException(
          "--add needs --out, a folder on this machine or a shared disk");
    } else if (options.getOverwrite()
        || options.getArchive() != null
        || options.getKafkaOut() != null
        || options.getRedisFeed()) {
      throw new IllegalArgumentException(
          "--add goes with --out, --redis and --mongo; leave out --overwrite, --archive, --kafkaOut and --redisFeed");
    } else if (options.getReplace() != null && !options.getReplace().equals("true")) {
      throw new IllegalArgumentException(
          "--add finds the days to correct by itself; leave out --replace");
    }
    return Path.of(out);
  }
}
