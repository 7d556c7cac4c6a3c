package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the days that other recordings or club files bear on, and marks them for renewal. */
record ChangedDays(Draft draft, Shelf shelf, ClubCopies club, Parsers parsers) {
  /** All days of a stream are marked if {@code whole} holds for it. */
  void touch(Renewal renewal, Predicate<StreamName> whole) throws IOException {
    List<SeasonRecording> moved = new ArrayList<>(shelf.added());
    moved.addAll(shelf.removed());
    Set<StreamName> movedStreams = new ShareSums(moved).streams();
    Set<StreamName> held = new ShareSums(shelf.all()).streams();
    for (StreamName stream : Renewal.KINDS) {
      Set<LocalDate> days = Reach.daysOf(stream, moved);
      boolean edited =
          stream == StreamName.FRAMES
              && held.contains(stream)
              && !club.texts().equals(draft.before.club());
      if (edited) {
        ClubCopies earlier = ClubCopies.in(draft.scratch("earlier-club"), draft.before.club());
        Reach.daysOf(stream, shelf.all()).stream()
            .filter(club.differsFrom(earlier, draft.before.daysOf(stream.label()), parsers))
            .forEach(days::add);
        days.addAll(renewal.reach().movedBy(earlier.pitches(), club.pitches()));
      }
      boolean touched = edited || movedStreams.contains(stream);
      if ((touched || held.contains(stream)) && whole.test(stream)) {
        renewal.touchAll(stream);
      } else if (touched) {
        renewal.touch(stream, days);
      }
    }
  }
}
