package io.touchline.pipelines.forget;

import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.sieve.SieveSettings;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenPerson;
import io.touchline.stores.people.Place;
import io.touchline.stores.people.Wearers;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The person whom a wish means, as the places, their lists and the roster show them.
 *
 * @param who has them alone
 * @param known whether they have worn a tag, or are on a list already
 * @param rosterTells whether a roster says of every frame if it is theirs
 */
record Identity(
    Forgotten who, boolean known, Wearers wearers, boolean rosterTells, SieveSettings reading) {

  /**
   * Only reads.
   *
   * @param options have the roster, the zone and what reads an archive's records
   */
  static Identity of(Wish wish, NamedPlaces places, TouchlineOptions options) throws IOException {
    ZoneId zone = places.zone(options.getTimeZone());
    Parsers parsers = Parsers.of(options, zone);
    Club club = wish.player() ? club(wish, places.season(), options, parsers) : Club.NONE;
    boolean rosterTells = places.season() != null || club.roster().names().contains(wish.given());
    Wearers wearers = new Wearers(wish.given(), zone, wish::refusal);
    ForgottenPerson found = ForgottenPerson.user(wish.given());
    if (wish.player()) {
      club.roster()
          .forEachTerm(
              System.currentTimeMillis(),
              (entry, term) ->
                  wearers.add(
                      new Wearers.Worn(
                          entry.tag(),
                          entry.player().name(),
                          entry.player().team(),
                          null,
                          term.fromMillis(),
                          term.untilMillis(),
                          entry.isDated())));
      for (Place place : places.all()) {
        place.show(wearers);
      }
      rosterTells |= !club.roster().isEmpty() && wearers.isTag();
      found = wearers.entry(rosterTells);
    }
    Forgotten listed = Forgotten.NONE;
    for (Place place : places.all()) {
      listed = listed.plus(place.list().read().only(found));
    }
    Forgotten who = listed.plus(Forgotten.of(List.of(found))).sparing(wearers.names());
    return new Identity(
        who,
        !listed.isEmpty() || !found.spans().isEmpty(),
        wearers,
        rosterTells,
        SieveSettings.of(parsers, club));
  }

  private static Club club(
      Wish wish, @Nullable SeasonPlace season, TouchlineOptions options, Parsers parsers)
      throws IOException {
    if (season != null && options.getRoster() != null) {
      throw wish.refusal("a season has its own roster; leave out --roster");
    }
    return season != null
        ? season.club()
        : new ClubFiles(options.getRoster(), null, null, parsers.encoding().name(), parsers.times())
            .read();
  }
}
