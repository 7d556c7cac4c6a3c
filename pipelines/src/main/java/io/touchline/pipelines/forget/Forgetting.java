package io.touchline.pipelines.forget;

import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.season.SeasonTraces;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.pipelines.sieve.RecordSieve;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Place;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Forgets one person in some places. It first only reads them all, and refuses what is in doubt.
 * Then it puts the person on each place's list, which keeps runs from writing them, and only then
 * removes anything. The lists say which frames were theirs, so an attempt that was cut off is
 * finished by the next, though the rows that showed it are gone.
 */
public final class Forgetting {
  /** What a pass counts for a file that a live run was changing, so that another pass follows. */
  static final String UNSETTLED = "";

  private static final int MOST_PASSES = 20;
  private static final Duration BETWEEN_PASSES = Duration.ofMillis(200);

  private final Wish wish;
  private final NamedPlaces places;
  private final Identity person;

  /**
   * Finds out who is meant.
   *
   * @param options have the roster, the zone and what reads an archive's records
   */
  public Forgetting(Wish wish, NamedPlaces places, TouchlineOptions options) throws IOException {
    this.wish = wish;
    this.places = places;
    person = Identity.of(wish, places, options);
  }

  /**
   * Does it, and tells of each place what was found there, as soon as that is gone.
   *
   * @throws IllegalArgumentException having changed nothing, if it is in doubt what is theirs
   */
  public void run(BiConsumer<Place, Map<String, Long>> done) throws IOException {
    Map<Place, Map<String, Long>> traces = findTraces();
    if (wish.dry()) {
      traces.forEach(done);
      return;
    }
    for (Place place : places.all()) {
      place.list().put(person.who().people().get(0));
    }
    if (places.mayBeLive()) {
      pause(ForgetWatch.TAKEN_UP_WITHIN);
    }
    for (Map.Entry<Place, Map<String, Long>> place : traces.entrySet()) {
      erase(place.getKey());
      done.accept(place.getKey(), place.getValue());
    }
  }

  private Map<Place, Map<String, Long>> findTraces() throws IOException {
    Map<Place, Map<String, Long>> traces = new LinkedHashMap<>();
    Map<Place, Doubts> doubts = new LinkedHashMap<>();
    for (Place place : places.all()) {
      Doubts seen = new Doubts(wish, person);
      RecordSieve sieve = new RecordSieve(person.who(), person.reading(), seen);
      Map<String, Long> found = pass(place, sieve, true);
      found.remove(UNSETTLED);
      if (!wish.anyway()) {
        boolean listed = place.list().read().hasUser(wish.given());
        seen.requireRightOptions(place, places.isArchive(place), sieve.traces() == 0 && !listed);
        if (found.isEmpty() && places.isUnused(place)) {
          throw wish.refusal(
              place.name() + " holds nothing of Touchline's; correct that, or give --anyway");
        }
      }
      traces.put(place, found);
      doubts.put(place, seen);
    }
    if (!wish.anyway()
        && !person.known()
        && traces.values().stream()
            .allMatch(found -> found.keySet().stream().allMatch(this::isMention))) {
      throw wish.refusal(nobody());
    }
    doubts.forEach((place, seen) -> seen.requireKnownWearers(place));
    return traces;
  }

  /** Where a live run writes, a pass may miss what was on its way; the last finds nothing. */
  private void erase(Place place) throws IOException {
    RecordSieve sieve = new RecordSieve(person.who(), person.reading());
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
    Erasure erasure = new Erasure(person.who(), wish.given(), sieve, dry, new TreeMap<>());
    place.sweep(erasure);
    return erasure.found();
  }

  /** A word in a notice, in the club's files or in the name of a period is no player. */
  private boolean isMention(String trace) {
    return trace.equals(Erasure.NAMES)
        || (wish.player() && trace.equals(Erasure.SETTINGS))
        || trace.startsWith(SeasonTraces.MENTIONS);
  }

  private String nobody() {
    String hint =
        !wish.player()
            ? "keys differ by letter case"
            : person.wearers().names().isEmpty()
                ? "give --roster if frames have only tags"
                : "the players include " + person.wearers().someNames();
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
}
