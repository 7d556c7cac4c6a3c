package io.touchline.pipelines.columns;

import static io.touchline.measures.Measure.BATTERY;

import io.touchline.measures.Totals;
import io.touchline.motion.Second;
import io.touchline.motion.SecondMeasure;
import io.touchline.motion.Seconds;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Tables;
import io.touchline.teams.TeamSeconds;
import io.touchline.teams.TeamSeconds.Shape;

/** The tables that have a row for each second. */
public final class SecondLayouts {
  private SecondLayouts() {}

  public static Layout<Seconds> seconds() {
    LayoutBuilder.Get<Seconds, Second, Totals> totals = (block, second) -> second.totals();
    LayoutBuilder<Seconds, Second> layout =
        new LayoutBuilder<Seconds, Second>()
            .text("field", (block, second) -> block.field())
            .text("tag", (block, second) -> block.tag())
            .time("time", Second::startMillis)
            .asKey()
            .number("x_m", "m", 2, Second::xMetres)
            .number("y_m", "m", 2, Second::yMetres);
    for (SecondMeasure one : SecondMeasure.ALL) {
      layout.measure(one.column(), one.decimals(), one.measure(), totals);
      if (one.measure() == BATTERY) {
        layout.playerAndTeam((block, second) -> block.stints().at(second.startMillis()).player());
      }
    }
    return layout
        .number("frames", "", 0, second -> (double) second.frames())
        .build(Tables.SECONDS, Seconds::rows, (block, second) -> second.revision());
  }

  public static Layout<TeamSeconds> teamSeconds() {
    return new LayoutBuilder<TeamSeconds, Shape>()
        .text("field", (block, shape) -> block.field())
        .text("team", (block, shape) -> block.team())
        .time("time", Shape::startMillis)
        .asKey()
        .number("players", "", 0, Shape::players)
        .number("x_m", "m", 2, Shape::xMetres)
        .number("y_m", "m", 2, Shape::yMetres)
        .number("length_m", "m", 2, Shape::lengthMetres)
        .number("width_m", "m", 2, Shape::widthMetres)
        .number("spread_m", "m", 2, Shape::spreadMetres)
        .build(Tables.TEAM_SECONDS, TeamSeconds::rows, (block, shape) -> shape.revision());
  }
}
