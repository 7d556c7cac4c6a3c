package io.touchline.pipelines.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.events.EventOwners;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.sieve.RecordSieve;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.Place;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches the records of one place for signs that some of the person's would be left behind. */
final class Doubts implements RecordSieve.Witness {
  private final Wish wish;
  private final Identity person;

  /** For each stream, how many more events have shown no user than have shown one. */
  private final Map<StreamName, Long> unreadable = new EnumMap<>(StreamName.class);

  private boolean keyAmongOthers;
  private @Nullable String frame;

  Doubts(Wish wish, Identity person) {
    this.wish = wish;
    this.person = person;
  }

  @Override
  public void unnamedFrame(String tag, long millis) {
    Forgotten who = person.who();
    boolean ofAnotherTag = who.hasWorn(wish.given()) && !tag.equals(wish.given());
    if (frame == null
        && !person.rosterTells()
        && !ofAnotherTag
        && !person.wearers().isAnothers(tag, millis, who.hasWorn(tag))) {
      frame = "tag %s on %s".formatted(tag, person.wearers().dayOf(millis));
    }
  }

  @Override
  public void event(StreamName stream, EventOwners.Owned event) {
    String user = event.user();
    unreadable.merge(stream, event.call() ? 0L : user == null ? 1L : -1L, Long::sum);
    if (user != null && !keyAmongOthers && !person.who().hasUser(user)) {
      String text = new String(event.text(), UTF_8);
      keyAmongOthers = text.contains(wish.given()) && person.who().users().areIn(text);
    }
  }

  /** Refuses frames that may be the player's, which no option but a roster can settle. */
  void requireKnownWearers(Place place) {
    if (frame != null) {
      throw wish.refusal(
          "%s has frames that may be theirs, such as of %s; give a --roster with their rows, to say who wore which tag"
              .formatted(place.name(), frame));
    }
  }

  /**
   * Refuses events that seem to be read with other options than the run's.
   *
   * @param archive whether most of them should be readable, which rejected ones are not
   * @param noneTheirs whether none is the user's, nor ever was
   */
  void requireRightOptions(Place place, boolean archive, boolean noneTheirs) {
    boolean misread = archive && unreadable.values().stream().anyMatch(surplus -> surplus > 0);
    if (misread || (noneTheirs && keyAmongOthers)) {
      throw wish.refusal(
          "the events in %s %s; give the options that the run read them with, such as --searchColumns and --eventTypes, or else --anyway"
              .formatted(
                  place.name(),
                  misread ? "mostly show no user" : "have that key, but never as their user"));
    }
  }
}
