package io.touchline.motion;

import io.touchline.club.Player;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Gives a flat row for each tag and second, with the columns of the seconds table: for SQL, Avro or
 * Parquet. Figures are not rounded, and what was not measured is null.
 *
 * <pre>{@code
 * PCollection<Row> rows = slices.apply(Kinematics.create()).apply(FlattenSeconds.create());
 * }</pre>
 *
 * <p>A bounded row's timestamp is moved forward to its second. Unbounded input may give a second
 * more than once, and the last row counts.
 */
public final class FlattenSeconds extends LibraryTransform<Seconds, PCollection<Row>> {
  public static final Schema SCHEMA =
      SecondFields.addFields(
              Schema.builder()
                  .addStringField("field")
                  .addStringField("tag")
                  .addNullableStringField("player")
                  .addNullableStringField("team"))
          .build();

  private FlattenSeconds() {}

  public static FlattenSeconds create() {
    return new FlattenSeconds();
  }

  @Override
  protected PCollection<Row> steps(PCollection<Seconds> blocks) {
    return blocks.apply("Rows", ParDo.of(new RowsFn(Inputs.isLive(blocks)))).setRowSchema(SCHEMA);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of("fields", String.join(", ", SCHEMA.getFieldNames()));
  }

  @Override
  protected boolean waitsForAllInput() {
    return false;
  }

  static final class RowsFn extends DoFn<Seconds, Row> {
    private final boolean live;

    RowsFn(boolean live) {
      this.live = live;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      Seconds block = context.element();
      List<Second> seconds = block.rows();
      for (Second second : seconds) {
        Player player = block.stints().at(second.startMillis()).player();
        List<@Nullable Object> cells = new ArrayList<>(List.of(block.field(), block.tag()));
        cells.add(player == null ? null : player.name());
        cells.add(player == null ? null : player.team());
        Row row = Row.withSchema(SCHEMA).attachValues(SecondFields.addCells(second, cells));
        Instant own = Instant.ofEpochMilli(second.startMillis());
        Instant given = context.timestamp();
        context.outputWithTimestamp(row, live || own.isBefore(given) ? given : own);
      }
      Metrics.counter(FlattenSeconds.class, "values").inc(seconds.size());
    }
  }
}
