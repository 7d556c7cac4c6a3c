package io.touchline.motion;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RowForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A second in a row: under the names of the seconds table, unrounded, and null if not measured. */
@Internal
public final class SecondFields implements Supplier<RowForm> {
  /** Holds the whole second, so that a row can become one again. */
  private static final String ENCODED = "encoded";

  /** Adds the fields whose values {@link #addCells} gives. */
  static Schema.Builder addFields(Schema.Builder fields) {
    fields.addDateTimeField("time").addNullableDoubleField("x_m").addNullableDoubleField("y_m");
    for (SecondMeasure one : SecondMeasure.ALL) {
      fields.addNullableField(one.column(), isCount(one) ? FieldType.INT64 : FieldType.DOUBLE);
    }
    return fields.addInt64Field("frames");
  }

  static List<@Nullable Object> addCells(Second second, List<@Nullable Object> cells) {
    cells.add(Instant.ofEpochMilli(second.startMillis()));
    cells.add(cell(second.xMetres(), false));
    cells.add(cell(second.yMetres(), false));
    for (SecondMeasure one : SecondMeasure.ALL) {
      cells.add(cell(second.value(one.measure()), isCount(one)));
    }
    cells.add(second.frames());
    return cells;
  }

  /** What was measured, as {@code Second[time=2025-03-15T12:00:00.000Z, x_m=11.35, ...]}. */
  static String print(Second second) {
    List<String> names = addFields(Schema.builder()).build().getFieldNames();
    List<@Nullable Object> cells = addCells(second, new ArrayList<>());
    List<String> measured = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i) != null) {
        measured.add(names.get(i) + "=" + cells.get(i));
      }
    }
    return "Second" + measured;
  }

  @Override
  public RowForm get() {
    Schema schema = addFields(Schema.builder()).addByteArrayField(ENCODED).build();
    RecordCoder<Second> coder = RecordCoder.of(Second.class);
    return RowForm.of(
        FieldType.row(schema),
        (Second second) -> {
          List<@Nullable Object> cells = addCells(second, new ArrayList<>());
          cells.add(coder.toBytes(second));
          return Row.withSchema(schema).attachValues(cells);
        },
        (Row row) -> coder.fromBytes(Objects.requireNonNull(row.getBytes(ENCODED))));
  }

  private static boolean isCount(SecondMeasure one) {
    return one.measure().unit().isEmpty();
  }

  private static @Nullable Object cell(double value, boolean count) {
    if (Double.isNaN(value)) {
      return null;
    }
    return count ? (Object) Math.round(value) : (Object) value;
  }

  /** A block's seconds as an array of such rows. */
  public static final class OfBlock implements Supplier<RowForm> {
    @Override
    public RowForm get() {
      return RowForm.of(Second.class)
          .<SecondRows>inList(
              SecondRows::list,
              all -> new SecondRows.Listed(all.stream().map(Second.class::cast).toList()));
    }
  }
}
