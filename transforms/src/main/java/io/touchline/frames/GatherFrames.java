package io.touchline.frames;

import io.touchline.formats.RecordCells;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.Outcome;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Gathers frames of your own making into blocks of one tag each.
 *
 * <p>A frame is checked as a row of a CSV file is. One with no field or tag, a reading that is not
 * finite, or a time outside 1980 to 2100 comes out as rejected. Live, an element's timestamp is
 * taken as its time of arrival.
 *
 * <pre>{@code
 * PCollection<Frame> frames = readings.apply(MapElements.into(TypeDescriptor.of(Frame.class))
 *     .via(r -> Frame.at("pitch-1", r.vest(), r.millis()).withPosition(r.x(), r.y())));
 * frames.apply(GatherFrames.in(zone)).values().apply(CountSteps.create());
 * }</pre>
 */
public final class GatherFrames extends LibraryTransform<Frame, Outcome<FrameBlock>> {

  private final ZoneId zone;

  private GatherFrames(ZoneId zone) {
    this.zone = zone;
  }

  /** Counts club days in this zone. */
  public static GatherFrames in(ZoneId zone) {
    return new GatherFrames(zone);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of("timeZone", zone);
  }

  @Override
  protected boolean waitsForAllInput() {
    return false;
  }

  @Override
  protected Outcome<FrameBlock> steps(PCollection<Frame> frames) {
    return new GatherFn(zone, Inputs.isLive(frames)).applyTo(frames);
  }

  private static final class GatherFn extends BlockFn<Frame> {
    private static final String ORIGIN = "GatherFrames";

    private transient RecordCells cell;

    GatherFn(ZoneId zone, boolean live) {
      super(zone, Set.of(), live);
    }

    @Override
    @Setup
    public void setUp() {
      super.setUp();
      cell = new RecordCells();
    }

    @Override
    void add(Frame frame, Instant timestamp, BlockBuilder to, Consumer<Rejected> refusals) {
      Frame parsed;
      try {
        parsed = asParsed(frame);
      } catch (BadRecord e) {
        to.reject(e.reason(), RawRecord.of(ORIGIN, frame.toString()), refusals);
        return;
      }
      to.add(parsed, ORIGIN, live ? timestamp.getMillis() : 0, refusals);
    }

    /** With the rules of {@link Frame}'s own methods, which its constructor does not apply. */
    private Frame asParsed(Frame given) {
      Frame frame =
          new Frame(
              id(given.field(), "field"),
              id(given.tag(), "tag"),
              given.timeMillis(),
              given.serverMicros(),
              Objects.requireNonNullElse(given.positionMetres(), Frame.Axes.ZERO),
              Objects.requireNonNullElse(given.accelerationG(), Frame.Axes.ZERO),
              Objects.requireNonNullElse(given.rotationDps(), Frame.Axes.ZERO),
              given.heartRate(),
              given.batteryPercent(),
              given.charging());
      Frame.Fix fix = given.fix();
      if (fix != null) {
        frame = frame.withFix(fix.latitude(), fix.longitude());
        frame = fix.odometerMetres() == null ? frame : frame.withOdometer(fix.odometerMetres());
      }
      frame = given.speedMps() == null ? frame : frame.withSpeed(given.speedMps());
      return fill(given.player()) ? frame.withPlayer(id(given.player(), "player")) : frame;
    }

    private String id(@Nullable String text, String name) {
      fill(text);
      cell.require(0, name, Limits.ID_CHARS);
      return cell.text(0);
    }

    /** Says whether anything but white space was given. */
    private boolean fill(@Nullable String text) {
      cell.clear();
      cell.add(Objects.requireNonNullElse(text, ""));
      return cell.has(0);
    }
  }
}
