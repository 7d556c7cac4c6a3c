package io.touchline.frames;

import io.touchline.formats.Csv;
import io.touchline.frames.Frame.Axes;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.OptionNeeded;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.text.Bytes;
import io.touchline.trackers.FrameField;
import io.touchline.trackers.FrameLayout;
import io.touchline.trackers.FrameSettings;
import io.touchline.trackers.TimedHeader;
import io.touchline.trackers.TrackerRow;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads frames from CSV rows, and prints them as such. docs/devices.md gives the names and units.
 */
public final class CsvFrames implements Serializable {
  /** The header of what {@link #print} writes. No option applies to rows under it. */
  public static final String HEADER =
      FrameLayout.OWN
          + "tag,field,player,x,y,z,latitude,longitude,odometer,speed,ax,ay,az,gx,gy,gz,heartRate,battery,charging";

  private static final long serialVersionUID = 1;

  private final FrameSettings settings;

  /** Message after message has the same header, and working one out takes longer than its row. */
  private transient volatile Map.@Nullable Entry<String, FrameLayout> latest;

  public CsvFrames(FrameSettings settings) {
    this.settings = settings;
  }

  /** A reader of the usual columns, for times in this zone. */
  public static CsvFrames in(ZoneId zone) {
    return new CsvFrames(FrameSettings.in(zone));
  }

  /** A message whose first line is a header, as the rows under that header; any other as it is. */
  public RawRecord withItsHeader(RawRecord raw) {
    byte[] bytes = raw.payload();
    if (raw.csvHeader() != null
        || raw.arrivalMillis() == null
        || bytes.length == 0
        || Bytes.isDigit(bytes[0])) {
      return raw;
    }
    int end = Bytes.indexOf(bytes, 0, bytes.length, '\n');
    if (end > Limits.KEPT_BYTES
        || raw.cut()
        || Bytes.skipSpace(bytes, end, bytes.length) == bytes.length) {
      return raw;
    }
    String line = Bytes.text(bytes, Bytes.markLength(bytes), end).stripTrailing();
    return cached(line) != null || FrameLayout.isHeader(line, settings)
        ? raw.withCsvHeader(line).withPayload(Arrays.copyOfRange(bytes, end + 1, bytes.length))
        : raw;
  }

  /** Hands on each row of a raw record that has a CSV header, as a frame or as a refusal. */
  public void read(RawRecord raw, Consumer<Frame> frames, Consumer<Rejected> refusals) {
    TimedHeader header;
    FrameLayout layout;
    try {
      header = TimedHeader.of(Objects.requireNonNull(raw.csvHeader()));
      layout = layout(header.layout());
      if (raw.cut()) {
        throw BadRecord.tooLong();
      }
    } catch (BadRecord | OptionNeeded e) {
      refusals.accept(new Rejected(StreamName.FRAMES, String.valueOf(e.getMessage()), raw));
      return;
    }
    TrackerRow row = new TrackerRow(layout, settings.times().inOrder(raw.dateOrder()));
    Csv csv = layout.header().csv();
    byte[] bytes = raw.payload();
    for (int start = 0, end, place = 0; start < bytes.length; start = end + 1, place++) {
      end = csv.rowEnd(bytes, start, bytes.length);
      if (csv.isBlank(bytes, start, end)) {
        continue;
      }
      Frame frame;
      try {
        row.read(bytes, start, end);
        frame = frame(row, row.timeMillis(header.time(place)));
      } catch (BadRecord e) {
        RawRecord alone =
            raw.withRecord(bytes, start, end).withCsvHeader(header.ofRow(place).print());
        refusals.accept(new Rejected(StreamName.FRAMES, e.reason(), alone));
        continue;
      }
      frames.accept(frame);
    }
  }

  /** A frame as a row under {@link #HEADER}, without a line ending. */
  public static String print(Frame frame) {
    Frame.Fix fix = frame.fix();
    return String.join(
        ",",
        Instant.ofEpochMilli(frame.timeMillis()).toString(),
        cell(frame.tag()),
        cell(frame.field()),
        cell(Objects.requireNonNullElse(frame.player(), "")),
        cells(frame.positionMetres()),
        fix == null ? "," : fix.latitude() + "," + fix.longitude(),
        Objects.toString(fix == null ? null : fix.odometerMetres(), ""),
        Objects.toString(frame.speedMps(), ""),
        cells(frame.accelerationG()),
        cells(frame.rotationDps()),
        frame.heartRate() + "," + frame.batteryPercent() + "," + frame.charging());
  }

  private static String cell(String text) {
    return text.matches("[\\w .-]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static String cells(Axes axes) {
    return axes.equals(Axes.ZERO) ? ",," : axes.x() + "," + axes.y() + "," + axes.z();
  }

  private FrameLayout layout(String text) {
    FrameLayout layout = cached(text);
    if (layout == null) {
      layout = FrameLayout.of(text, settings);
      latest = Map.entry(text, layout);
    }
    return layout;
  }

  private @Nullable FrameLayout cached(String text) {
    Map.Entry<String, FrameLayout> known = latest;
    return known != null && known.getKey().equals(text) ? known.getValue() : null;
  }

  private static Frame frame(TrackerRow row, long timeMillis) {
    Frame frame =
        new Frame(
            row.field(),
            row.tag(),
            timeMillis,
            timeMillis * 1000,
            axes(row, FrameField.POSITION, FrameField.Z),
            axes(row, FrameField.ACCELERATION, FrameField.AZ),
            axes(row, FrameField.ROTATION, FrameField.GZ),
            row.number(FrameField.HEART_RATE),
            row.number(FrameField.BATTERY),
            row.isCharging());
    if (row.hasAll(FrameField.FIX)) {
      frame = frame.withFix(row.number(FrameField.LATITUDE), row.number(FrameField.LONGITUDE));
    }
    if (row.has(FrameField.ODOMETER)) {
      frame = frame.withOdometer(row.number(FrameField.ODOMETER));
    }
    if (row.has(FrameField.SPEED)) {
      frame = frame.withSpeed(row.number(FrameField.SPEED));
    }
    String player = row.player();
    return player == null ? frame : frame.withPlayer(player);
  }

  private static Axes axes(TrackerRow row, List<FrameField> sensor, FrameField third) {
    return row.hasAll(sensor)
        ? new Axes(row.number(sensor.get(0)), row.number(sensor.get(1)), row.number(third))
        : Axes.ZERO;
  }
}
