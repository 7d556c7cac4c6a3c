package io.touchline.pipelines.forget;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.io.folder.FileSystemSetup;
import io.touchline.stores.folder.RejectedFiles;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoPlace;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Place;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.redis.RedisPlace;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.season.Season;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** The places that one command names. Its folders are locked against replays until it is closed. */
public final class NamedPlaces implements Closeable {
  private final List<Place> all = new ArrayList<>();
  private final Wish wish;
  private @Nullable SeasonPlace season;
  private @Nullable FolderPlace archive;

  /** Begins with the servers that the options name. */
  public NamedPlaces(Wish wish, TouchlineOptions options) {
    this.wish = wish;
    FileSystemSetup.apply(options);
    if (options.getRedis() != null) {
      all.add(new RedisPlace(RedisServer.address(options.getRedis()), options.getHistoryKey()));
    }
    if (options.getMongo() != null) {
      all.add(new MongoPlace(MongoAddress.parse(options.getMongo())));
    }
  }

  /**
   * Adds a result or season folder.
   *
   * @param update makes a change to a season that adds nothing
   */
  public void addResults(Path folder, ReplayFolder.Reporter reporter, IORunnable update)
      throws IOException {
    season = Season.isIn(folder) ? new SeasonPlace(folder, update) : null;
    add(season != null ? season : new ResultPlace(folder, reporter));
  }

  public void addArchive(Path folder) throws IOException {
    List<String> streams = Stream.of(StreamName.values()).map(StreamName::label).toList();
    for (Path file : FolderPlace.filesIn(folder)) {
      String name = folder.relativize(file).toString();
      if (!("/" + name).contains("/.")
          && !name.matches("(" + String.join("|", streams) + ")/.*\\.jsonl(\\.gz)?")) {
        throw wish.refusal(
            "--archive=%s holds %s, which is no file of an archive; give the folder that the run was given, or move that away"
                .formatted(folder, name));
      }
    }
    archive = new FolderPlace(folder, "archived records", streams);
    add(archive);
  }

  /** Adds the folder of a live run's state, for its rejected records and its list. */
  public void addState(Path folder) throws IOException {
    add(new FolderPlace(folder, Erasure.REJECTED, List.of(RejectedFiles.FOLDER)));
  }

  /** Whether a live run has written one of them, or may have. */
  public boolean mayBeLive() throws IOException {
    for (Place place : all) {
      if (place.mayBeLive()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(all.toArray(Closeable[]::new));
  }

  List<Place> all() {
    return all;
  }

  @Nullable SeasonPlace season() {
    return season;
  }

  boolean isArchive(Place place) {
    return place.equals(archive);
  }

  /** Whether nothing shows that Touchline has written it, as with a mistyped database. */
  boolean isUnused(Place place) throws IOException {
    return place.list().revision().isEmpty()
        && (place instanceof FolderPlace folder
            ? isArchive(place)
                && FolderPlace.filesIn(folder.root).stream().allMatch(folder::isHidden)
            : place.zone().isEmpty());
  }

  /** Tags' clocks and the roster's days are read in it, so a wrong one would hit other wearers. */
  ZoneId zone(@Nullable String given) throws IOException {
    ZoneId zone = given == null ? null : Plan.zone(given);
    for (Place place : all) {
      ZoneId own = place.zone().orElse(zone);
      if (wish.player() && zone != null && own != null && !own.getRules().equals(zone.getRules())) {
        throw wish.refusal(
            "%s has days of %s, not of %s; forget them in the places of each zone apart"
                .formatted(place.name(), own, zone));
      }
      zone = zone == null ? own : zone;
    }
    if (zone == null && wish.player() && all.stream().anyMatch(FolderPlace.class::isInstance)) {
      throw wish.refusal("give the run's --timeZone, in which its tags' clocks are read");
    }
    return zone == null ? ZoneOffset.UTC : zone;
  }

  private void add(FolderPlace folder) throws IOException {
    all.add(folder);
    if (!wish.dry()) {
      folder.lock();
    }
  }
}
