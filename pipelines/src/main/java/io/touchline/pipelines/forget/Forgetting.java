package io.touchline.pipelines.forget;

import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.io.folder.FileSystemSetup;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.season.SeasonTraces;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.pipelines.sieve.RecordSieve;
import io.touchline.pipelines.sieve.SieveSettings;
import io.touchline.stores.folder.RejectedFiles;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoPlace;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenPerson;
import io.touchline.stores.people.Place;
import io.touchline.stores.people.Wearers;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.redis.RedisPlace;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.season.Season;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Forgets one person in some places. It first only reads them all, and refuses what is in doubt.
 * Then it puts the person on each place's list, which keeps runs from writing them, and only then
 * removes anything. The lists say which frames were theirs, so an attempt that was cut off is
 * finished by the next, though the rows that showed it are gone.
 */
public final class Forgetting implements Closeable {
  /** What a pass counts for a file that a live run was changing, so that another pass follows. */
  static final String UNSETTLED = "";

  private static final int MOST_PASSES = 20;
  private static final Duration BETWEEN_PASSES = Duration.ofMillis(200);

  /**
   * Who is to be forgotten.
   *
   * @param given a user's key, or a player's name
   * @param anyway whether that goes ahead though they are found nowhere
   */
  public record Wish(boolean player, String given, boolean dry, boolean anyway) {
    @Override
    public String toString() {
      return (player ? "--player=" : "--user=") + given;
    }
  }

  private final List<Place> places = new ArrayList<>();
  private final Wish wish;
  private final TouchlineOptions options;
  private @Nullable SeasonPlace season;
  private @Nullable Place archive;

  /**
   * Opens the servers that the options name.
   *
   * @param options also have the roster, the zone and what reads an archive's records
   */
  public Forgetting(Wish wish, TouchlineOptions options) {
    this.wish = wish;
    this.options = options;
    FileSystemSetup.apply(options);
    if (options.getRedis() != null) {
      places.add(new RedisPlace(RedisServer.address(options.getRedis()), options.getHistoryKey()));
    }
    if (options.getMongo() != null) {
      places.add(new MongoPlace(MongoAddress.parse(options.getMongo())));
    }
  }

  /**
   * Adds a result or season folder.
   *
   * @param update makes a change to a season that adds nothing
   */
  public void addResults(Path folder, ReplayFolder.Reporter reporter, IORunnable update)
      throws IOException {
    if (Season.isIn(folder)) {
      season = new SeasonPlace(folder, update);
    }
    add(season != null ? season : new ResultPlace(folder, reporter));
  }

  public void addArchive(Path folder) throws IOException {
    List<String> streams = Stream.of(StreamName.values()).map(StreamName::label).toList();
    for (Path file : FolderPlace.filesIn(folder)) {
      String name = folder.relativize(file).toString();
      if (!("/" + name).contains("/.")
          && !name.matches("(" + String.join("|", streams) + ")/.*\\.jsonl(\\.gz)?")) {
        throw new IllegalArgumentException(
            "--archive=%s holds %s, which is no file of an archive; give the folder that the run was given, or move that away"
                .formatted(folder, name));
      }
    }
    FolderPlace place = new FolderPlace(folder, "archived records", streams);
    archive = place;
    add(place);
  }

  /** Adds the folder of a live run's state, for its rejected records and its list. */
  public void addState(Path folder) throws IOException {
    add(new FolderPlace(folder, Erasure.REJECTED, List.of(RejectedFiles.FOLDER)));
  }

  /** Whether a live run has written one of the places, or may have. */
  public boolean mayBeLive() throws IOException {
    for (Place place : places) {
      if (place.mayBeLive()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Does it, and tells of each place what was found there, as soon as that is gone.
   *
   * @throws IllegalArgumentException having changed nothing, if it is in doubt who is meant
   */
  public void run(BiConsumer<Place, Map<String, Long>> done) throws IOException {
    ZoneId zone = zone();
    Parsers parsers = Parsers.of(options, zone);
    Club club = wish.player ? club(parsers) : Club.NONE;
    Wearers wearers = new Wearers(wish.given);
    ForgottenPerson found =
        wish.player ? player(wearers, club, zone) : ForgottenPerson.user(wish.given);
    Forgotten listed = Forgotten.NONE;
    for (Place place : places) {
      listed = listed.plus(place.list().read().only(found));
    }
    Forgotten who = listed.plus(Forgotten.of(List.of(found))).sparing(wearers.names());
    SieveSettings reading = SieveSettings.of(parsers, club);
    Map<Place, Map<String, Long>> traces = new LinkedHashMap<>();
    for (Place place : places) {
      RecordSieve sieve = new RecordSieve(who, reading);
      traces.put(place, pass(place, sieve, true));
      Objects.requireNonNull(traces.get(place)).remove(UNSETTLED);
      if (place.equals(archive) && sieve.misread().isPresent()) {
        throw refusal(
            "most %s in %s show no user; give the options that the run read them with, such as --searchColumns and --eventTypes"
                .formatted(sieve.misread().get().label(), place.name()));
      }
    }
    if (listed.isEmpty()
        && found.spans().isEmpty()
        && !wish.anyway
        && traces.values().stream().allMatch(this::onlyMention)) {
      throw refusal(nobody(wearers));
    } else if (wish.dry) {
      traces.forEach(done);
      return;
    }
    for (Place place : places) {
      place.list().put(who.people().get(0));
    }
    if (mayBeLive()) {
      pause(ForgetWatch.TAKEN_UP_WITHIN);
    }
    for (Map.Entry<Place, Map<String, Long>> place : traces.entrySet()) {
      erase(place.getKey(), new RecordSieve(who, reading));
      done.accept(place.getKey(), place.getValue());
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(places.toArray(Closeable[]::new));
  }

  private void add(FolderPlace folder) throws IOException {
    places.add(folder);
    if (!wish.dry) {
      folder.lock();
    }
  }

  /** Where a live run writes, a pass may miss what was on its way; the last finds nothing. */
  private void erase(Place place, RecordSieve sieve) throws IOException {
    for (int passes = 1; !pass(place, sieve, false).isEmpty() && place.mayBeLive(); passes++) {
      if (passes == MOST_PASSES) {
        throw new IOException(
            place.name()
                + " is still being written with them; stop the run that does, or upgrade it, and give this command again");
      }
      pause(BETWEEN_PASSES);
    }
  }

  private Map<String, Long> pass(Place place, RecordSieve sieve, boolean dry) throws IOException {
    Erasure erasure = new Erasure(sieve.who(), wish.given, sieve, dry, new TreeMap<>());
    place.sweep(erasure);
    return erasure.found();
  }

  private ForgottenPerson player(Wearers wearers, Club club, ZoneId zone) throws IOException {
    club.roster()
        .forEachTerm(
            System.currentTimeMillis(),
            (entry, term) ->
                wearers.add(
                    new Wearers.Worn(
                        entry.tag(),
                        entry.player().name(),
                        entry.player().team(),
                        term.fromMillis(),
                        term.untilMillis(),
                        entry.isDated())));
    for (Place place : places) {
      place.show(wearers);
    }
    ForgottenPerson player = wearers.entry(zone);
    boolean onlyLatest =
        club.roster().isEmpty()
            && places.stream()
                .noneMatch(one -> one instanceof MongoPlace || one instanceof ResultPlace);
    if (archive != null && onlyLatest && !player.spans().isEmpty() && !wish.anyway) {
      throw refusal(
          "Redis has only their last seconds, so give --roster to say which archived frames are theirs");
    }
    return player;
  }

  private Club club(Parsers parsers) throws IOException {
    if (season != null && options.getRoster() != null) {
      throw refusal("a season has its own roster; leave out --roster");
    }
    return season != null
        ? season.club()
        : new ClubFiles(options.getRoster(), null, null, parsers.encoding().name(), parsers.times())
            .read();
  }

  /** Tags' clocks and the roster's days are read in it, so a wrong one would hit other wearers. */
  private ZoneId zone() throws IOException {
    ZoneId zone = options.getTimeZone() == null ? null : Plan.zone(options.getTimeZone());
    for (Place place : places) {
      ZoneId own = place.zone().orElse(zone);
      if (wish.player && zone != null && own != null && !own.getRules().equals(zone.getRules())) {
        throw refusal(
            "%s has days of %s, not of %s; forget them in the places of each zone apart"
                .formatted(place.name(), own, zone));
      }
      zone = zone == null ? own : zone;
    }
    if (zone == null && wish.player && places.stream().anyMatch(FolderPlace.class::isInstance)) {
      throw refusal("give the run's --timeZone, in which its tags' clocks are read");
    }
    return zone == null ? ZoneOffset.UTC : zone;
  }

  /** A word in a notice, in the club's files or in the name of a period is no player. */
  private boolean onlyMention(Map<String, Long> traces) {
    return traces.keySet().stream()
        .allMatch(
            what ->
                what.equals(Erasure.NAMES)
                    || (wish.player && what.equals(Erasure.SETTINGS))
                    || what.startsWith(SeasonTraces.MENTIONS));
  }

  private String nobody(Wearers wearers) {
    String hint =
        !wish.player
            ? "keys differ by letter case"
            : wearers.names().isEmpty()
                ? "give --roster if frames have only tags"
                : "the players include " + wearers.someNames();
    return "nobody of that name was found (%s). To keep them out in future all the same, give --anyway"
        .formatted(hint);
  }

  private static void pause(Duration time) throws IOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Stopped before the end; give the command again", e);
    }
  }

  private IllegalArgumentException refusal(String why) {
    return new IllegalArgumentException(wish + " has changed nothing: " + why);
  }
}
