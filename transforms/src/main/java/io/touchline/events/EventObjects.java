package io.touchline.events;

import io.touchline.formats.RecordCells;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Packs events that a program made through the parser's own writer, so the same rules hold. */
final class EventObjects {
  /** Each field is in the cell of its own number. */
  private static final int[] IN_ORDER = {0, 1, 2, 3};

  private final RecordCells cells = new RecordCells();
  private final EventWriter writer = new EventWriter(cells);

  /**
   * Adds an event to the batch, unless its user is null or a placeholder.
   *
   * @throws BadRecord if a parser would reject it
   */
  boolean add(AppEvent event, @Nullable AgeRule age) {
    if (event instanceof View view) {
      fill(view.userKey(), view.cityCode(), view.topicId());
      return addUnlessNobody(view.userKey(), event, age);
    } else if (event instanceof Search search) {
      fill(search.userKey(), search.query(), Boolean.toString(search.clear()));
      return addUnlessNobody(search.userKey(), event, age);
    }
    Call call = (Call) event;
    fill(call.counter(), Long.toString(call.count()), call.id());
    writer.call(checkedTime(event, age), IN_ORDER, null, false);
    return true;
  }

  /** The events added since the last call. */
  EventBatch take() {
    return writer.take();
  }

  private boolean addUnlessNobody(@Nullable String user, AppEvent event, @Nullable AgeRule age) {
    if (user == null || Placeholders.isIn(cells, EventSettings.USER_KEY)) {
      return false;
    } else if (event instanceof View) {
      writer.view(checkedTime(event, age), IN_ORDER);
    } else {
      writer.search(checkedTime(event, age), IN_ORDER);
    }
    return true;
  }

  private void fill(@Nullable String... afterTime) {
    cells.clear();
    cells.add("");
    for (String field : afterTime) {
      cells.add(Objects.requireNonNullElse(field, ""));
    }
  }

  private static long checkedTime(AppEvent event, @Nullable AgeRule age) {
    if (event.timeMillis() < Limits.EARLIEST_MILLIS || event.timeMillis() >= Limits.END_MILLIS) {
      throw new BadRecord("time out of range", "it must lie in the years 1980 to 2099");
    } else if (age != null) {
      age.check(event.timeMillis());
    }
    return event.timeMillis();
  }
}
