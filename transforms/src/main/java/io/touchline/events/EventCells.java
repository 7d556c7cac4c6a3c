package io.touchline.events;

import static io.touchline.events.EventSettings.TIME;
import static io.touchline.events.EventSettings.TYPE;

import io.touchline.formats.Columns;
import io.touchline.formats.Header;
import io.touchline.formats.JsonCells;
import io.touchline.formats.JsonLines;
import io.touchline.formats.JsonPaths;
import io.touchline.formats.JsonWrapper;
import io.touchline.formats.RecordCells;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.StreamName;
import io.touchline.text.Bytes;
import io.touchline.time.TimeParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits JSON lines and CSV rows alike into cells, and finds the fields among them. */
final class EventCells {
  /** Objects with the same names share a {@link Shape}. The limit is for ever-new names. */
  private static final int REMEMBERED_SHAPES = 64;

  private record Known(byte[] names, Shape shape) {}

  private final EventSettings settings;
  private final RecordCells cells;
  private final boolean ignoresOtherKinds;
  private final JsonPaths paths;
  private final JsonCells json;
  private final List<Known> known = new ArrayList<>();
  private @Nullable Header header;
  private Shape shape;
  private Shape objectShape;

  EventCells(EventSettings settings, RecordCells cells) {
    this.settings = settings;
    this.cells = cells;
    this.ignoresOtherKinds = settings.ignoresOtherKinds();
    this.paths = settings.paths();
    this.json = new JsonCells(cells, paths);
    this.shape = new Shape(List.of());
    this.objectShape = shape;
  }

  /** Expects CSV rows under this header from now on, or JSON lines if there is none. */
  void expect(@Nullable String csvHeader) {
    if (csvHeader == null) {
      header = null;
    } else if (header == null || !header.line().equals(csvHeader)) {
      header = Header.of(csvHeader, settings.columnsOf(settings.stream()));
      shape = new Shape(header.names());
    }
  }

  int recordEnd(byte[] bytes, int from) {
    return header == null
        ? Bytes.indexOf(bytes, from, bytes.length, '\n')
        : header.csv().rowEnd(bytes, from, bytes.length);
  }

  boolean isBlank(byte[] bytes, int from, int to) {
    return header == null
        ? Bytes.skipSpace(bytes, from, to) == to
        : header.csv().isBlank(bytes, from, to);
  }

  boolean allowsDecimalComma() {
    return header != null && header.csv().allowsDecimalComma();
  }

  /** Splits the usual line as it finds its end, which it gives; -1 if it is no such line. */
  int splitLikeTheLast(byte[] bytes, int from) {
    // After CSV rows, it takes a split to go back to the objects' shape.
    return header == null && shape == objectShape ? json.readLikeTheLast(bytes, from) : -1;
  }

  void split(byte[] bytes, int from, int to) {
    if (header == null) {
      if (!json.read(bytes, from, to)) {
        objectShape = shapeOfObject();
      }
      shape = objectShape;
    } else {
      header.csv().split(bytes, from, to, cells);
      header.requireWidth(cells, false);
    }
  }

  /**
   * The events of a record such as {@code {"batch": [...]}}, as lines; null if it is no such list.
   */
  byte @Nullable [] unwrapped(byte[] bytes, int from, int to) {
    if (header != null || !JsonWrapper.opens(bytes, from, to, paths)) {
      return null;
    }
    JsonLines events = new JsonLines(true);
    byte[] lines = events.convert(bytes, from, to);
    return events.isComplete() ? lines : null;
  }

  /** Adds the cure to the fault of a JSON event that has no member for a field. */
  BadRecord explained(StreamName kind, BadRecord fault) {
    Columns columns = settings.columnsOf(kind);
    for (String field : columns.names()) {
      String lack = field + " has no value";
      if (fault.reason().endsWith(": " + lack)
          && shape.positions(kind)[columns.indexOf(field)] == Columns.ABSENT) {
        String option = columns.option();
        String cure = option == null ? "--eventTypes" : option + "=" + field + ":NAME";
        return new BadRecord(
            "missing field", lack + "; if it has another name or path, give " + cure);
      }
    }
    return fault;
  }

  /** Which cell of the record that was split holds each of this kind's fields. */
  int[] positions(StreamName kind) {
    int[] positions = shape.positions(kind);
    if (header == null && json.hasUnusable()) {
      requireUsable(positions);
    }
    return positions;
  }

  private void requireUsable(int[] positions) {
    for (int cell : positions) {
      if (json.isUnusable(cell)) {
        throw new BadRecord(
            "bad value",
            BadRecord.quote(shape.names.get(cell)) + " must be plain text or a number");
      }
    }
  }

  /** Null for an event of a kind that {@code --eventTypes} leaves out. */
  @Nullable StreamName kindOfEvent() {
    StreamName stream = settings.stream();
    if (stream != StreamName.APP_EVENTS && !ignoresOtherKinds) {
      return stream;
    }
    int cell = positions(StreamName.APP_EVENTS)[TYPE];
    EventTypes given = settings.types();
    if (given == null) {
      cells.require(cell, "type", Limits.ID_CHARS);
      StreamName kind = EventTypes.USUAL.kindOf(cells.text(cell));
      if (kind == null) {
        throw new BadRecord(
            "unknown type",
            BadRecord.quote(cells.text(cell))
                + " is not view, search or call; name others with --eventTypes");
      }
      return kind;
    } else if (cell == Columns.ABSENT) {
      // A source of one kind needs no such field.
      return stream == StreamName.APP_EVENTS || cells.size() == 0 ? null : stream;
    }
    StreamName kind = cells.has(cell) ? given.kindOf(cells.text(cell)) : null;
    return stream == StreamName.APP_EVENTS || kind == stream ? kind : null;
  }

  /** An event that is left out may still show its file's order of day and month. */
  void reportTime(TimeParser times) {
    for (StreamName kind : settings.stream().kinds()) {
      try {
        int cell = positions(kind)[TIME];
        cells.require(cell, "time", Limits.ID_CHARS);
        cells.timeMillis(cell, times);
        return;
      } catch (BadRecord notWhereThisKindHasIt) {
        // Another kind may name the column.
      }
    }
  }

  private Shape shapeOfObject() {
    for (Known one : known) {
      if (json.hasShape(one.names)) {
        return one.shape;
      }
    }
    if (known.size() == REMEMBERED_SHAPES) {
      known.clear();
    }
    Shape fresh = new Shape(json.names());
    known.add(new Known(json.shape(), fresh));
    return fresh;
  }

  /** The names of a record's cells, and where that puts each kind's fields. Worked out once. */
  private final class Shape {
    private final List<String> names;

    private final int[][] positions = new int[StreamName.values().length][];

    Shape(List<String> names) {
      this.names = names;
    }

    @SuppressWarnings("EnumOrdinal") // Never stored; a map would cost more for every event.
    int[] positions(StreamName kind) {
      if (positions[kind.ordinal()] == null) {
        positions[kind.ordinal()] = settings.columnsOf(kind).locate(names);
      }
      return positions[kind.ordinal()];
    }
  }
}
