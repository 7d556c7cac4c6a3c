package io.touchline.trackers;

import static io.touchline.trackers.FrameField.FIX;
import static io.touchline.trackers.FrameField.POSITION;

import io.touchline.formats.Header;
import io.touchline.intake.BadRecord;
import io.touchline.intake.OptionNeeded;
import io.touchline.trackers.FrameUnit.Kind;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row taken as the header of frames: which of its columns holds each field, and in what unit. */
final class HeaderFields {
  private static final Pattern DEGREES =
      Pattern.compile(
          "(gps|gnss|pos|position|location)?(lat|lon|lng|long)(deg|degrees)?|.*(latitud|longitud).*");

  /** A unit that ends the name of a position, as in {@code posXFeet}, {@code x.yd}, {@code x%}. */
  private static final Pattern ENDING =
      Pattern.compile(
          "(?:[\\W_xyXY]|(?<=[a-z])(?=[A-Z]))((?i:ft|feet|yds?|yards?|cm|mm|%|pct|percent))\\W?$");

  final Header header;
  final List<ColumnName> names;
  final Vendor vendor;
  private final FrameSettings settings;
  private final Map<FrameField, String> chosen;

  /** More than one for a field is a fault, but only of the row that proves to be the header. */
  private final Map<FrameField, List<Integer>> fits = new EnumMap<>(FrameField.class);

  HeaderFields(Header header, FrameSettings settings) {
    this.header = header;
    this.settings = settings;
    this.names = header.names().stream().map(ColumnName::of).toList();
    this.vendor = Vendor.of(names);
    // A vendor's file needs no option, so one that does not fit it is for other files of the run.
    boolean applies =
        vendor.equals(Vendor.NONE)
            || settings.columns.values().stream()
                .allMatch(name -> name.isEmpty() || !named(name).isEmpty());
    this.chosen = applies ? settings.columns : Map.of();
    chosen.forEach((field, name) -> fits.put(field, name.isEmpty() ? List.of() : named(name)));
    Set<Integer> taken = fits.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    for (FrameField field : FrameField.values()) {
      fits.computeIfAbsent(field, usual -> usual(usual, taken));
    }
    if (!header.line().startsWith(FrameLayout.OWN)) {
      keepOnePosition();
    }
  }

  /** Positions on the pitch go before degrees, and only a satellite fix has a speed of its own. */
  private void keepOnePosition() {
    if (POSITION.stream().allMatch(this::has) && !isChosen(FrameField.LATITUDE)) {
      passOver(FrameField.LATITUDE, FrameField.LONGITUDE);
    } else if (FIX.stream().allMatch(this::has)) {
      passOver(FrameField.X, FrameField.Y, FrameField.Z);
    }
    if (!has(FrameField.LATITUDE)) {
      passOver(FrameField.SPEED, FrameField.ODOMETER);
    }
  }

  /** How many fields have a column. */
  int found() {
    return (int) Arrays.stream(FrameField.values()).filter(this::has).count();
  }

  boolean has(FrameField field) {
    return !fit(field).isEmpty();
  }

  /** Whether it has a position or motion, without which there is no session. */
  boolean hasMovement() {
    return Stream.of(FrameField.X, FrameField.LATITUDE, FrameField.AX, FrameField.GX)
        .anyMatch(this::has);
  }

  /** The columns that hold no field. */
  List<Integer> unread() {
    Set<Integer> read = fits.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    return where(column -> !read.contains(column));
  }

  /**
   * How the rows are read.
   *
   * @param stated the unit that the file gives a field's column outside the header; empty if none
   * @throws OptionNeeded if a column is missing or in doubt, or its unit is unknown
   */
  FrameLayout layout(BiFunction<FrameField, Integer, String> stated) {
    Map<FrameField, Integer> columns = new EnumMap<>(FrameField.class);
    Map<FrameField, FrameUnit> units = new EnumMap<>(FrameField.class);
    for (FrameField field : FrameField.values()) {
      requireOneColumn(field);
      if (has(field)) {
        int column = fit(field).get(0);
        String written = names.get(column).unitFor(field.kind);
        if (written.isEmpty() && field.kind == Kind.POSITION) {
          Matcher ending = ENDING.matcher(names.get(column).written());
          written = ending.find() ? ending.group(1) : "";
        }
        FrameUnit unit =
            unit(field, column, written.isEmpty() ? stated.apply(field, column) : written);
        columns.put(field, column);
        if (unit != null) {
          units.put(field, unit);
        }
      }
    }
    Stream.of(POSITION, FIX, FrameField.ACCELERATION, FrameField.ROTATION)
        .forEach(this::requireAllOrNone);
    if (!hasMovement() && !has(FrameField.HEART_RATE)) {
      throw missing("position, acceleration, rotation or heart rate", positionAdvice());
    }
    return new FrameLayout(header, columns, units, null, null);
  }

  /** How to name the columns of a position. Latitudes must never be taken for metres. */
  String positionAdvice() {
    String degrees = "latitude:NAME,longitude:NAME";
    return names.stream().anyMatch(HeaderFields::isInDegrees)
        ? degrees
        : "x:NAME,y:NAME for metres or --frameColumns=" + degrees + " for degrees";
  }

  OptionNeeded missing(String what, String advice) {
    return new OptionNeeded(
        "frameColumns",
        "missing column: there is no %s among %s; name it with --frameColumns=%s"
            .formatted(what, quoted(where(column -> true)), advice));
  }

  String quoted(List<Integer> columns) {
    return columns.stream()
            .limit(12)
            .map(column -> BadRecord.quote(names.get(column).written()))
            .collect(Collectors.joining(", "))
        + (columns.size() > 12 ? " and more" : "");
  }

  private @Nullable FrameUnit unit(FrameField field, int column, String written) {
    Kind kind = field.kind;
    String name = BadRecord.quote(names.get(column).written());
    if (kind == Kind.POSITION
        && (isInDegrees(names.get(column)) || Kind.ANGLE.unit(written) != null)) {
      throw new OptionNeeded(
          "frameColumns",
          "wrong column: %s holds degrees, and %s is in metres; name them with --frameColumns=latitude:NAME,longitude:NAME"
              .formatted(name, field.label()));
    } else if (kind == Kind.POSITION && Kind.SHARE.unit(written) != null) {
      throw new OptionNeeded(
          "frameColumns",
          "wrong column: %s is in percent of the pitch; %s".formatted(name, FrameUnit.SHARES_CURE));
    } else if (!Kind.CHOICES.contains(kind)) {
      return null;
    }
    FrameUnit unit = kind.unit(written);
    // What follows the name of a time may be its zone or its pattern; FileClock judges that.
    if (unit == null
        && !written.isEmpty()
        && kind != Kind.TIME
        && !settings.units.containsKey(kind)) {
      throw FrameUnit.isKnown(written)
          ? new OptionNeeded(
              "frameColumns",
              "wrong column: %s is in %s, which is no unit of %s; say what it holds with --frameColumns=FIELD:%s"
                  .formatted(name, written, kind.label(), names.get(column).written()))
          : new OptionNeeded(
              "frameUnits",
              "unknown unit: %s is in %s; if that is one of %s, say which with --frameUnits=%s:UNIT"
                  .formatted(name, BadRecord.quote(written), kind.symbols(), kind.label()));
    }
    return unit == null ? settings.units.get(kind) : unit;
  }

  private static boolean isInDegrees(ColumnName name) {
    return DEGREES.matcher(name.setApart() ? name.bare() : name.whole()).matches();
  }

  private void requireOneColumn(FrameField field) {
    List<Integer> fit = fit(field);
    if (isChosen(field) && fit.isEmpty()) {
      throw missing(String.valueOf(chosen.get(field)), field.label() + ":NAME");
    } else if (fit.size() > 1) {
      String one = names.get(fit.get(0)).written();
      String other = names.get(fit.get(1)).written();
      throw new OptionNeeded(
          "frameColumns",
          "ambiguous: both %s and %s could be %s; %s"
              .formatted(
                  BadRecord.quote(one),
                  BadRecord.quote(other),
                  field.label(),
                  one.equals(other)
                      ? "rename one"
                      : "choose one, as in --frameColumns=" + field.label() + ":" + one));
    }
  }

  private void requireAllOrNone(List<FrameField> sensor) {
    for (FrameField field : sensor) {
      if (!has(field) && sensor.stream().anyMatch(this::has)) {
        throw missing(field.label(), field.label() + ":NAME");
      }
    }
  }

  private List<Integer> fit(FrameField field) {
    return fits.getOrDefault(field, List.of());
  }

  private boolean isChosen(FrameField field) {
    return !chosen.getOrDefault(field, "").isEmpty();
  }

  private void passOver(FrameField... fields) {
    Arrays.stream(fields)
        .filter(field -> !isChosen(field))
        .forEach(field -> fits.put(field, List.of()));
  }

  /** The columns that a name in the option stands for. Their unit need not be typed. */
  private List<Integer> named(String name) {
    String plain = ColumnName.plain(name);
    return firstThatFits(
        Stream.of(
            column -> names.get(column).written().equals(name),
            column -> names.get(column).whole().equals(plain),
            column -> names.get(column).setApart() && names.get(column).bare().equals(plain)));
  }

  private List<Integer> usual(FrameField field, Set<Integer> taken) {
    List<String> wanted =
        Stream.concat(Stream.ofNullable(vendor.names().get(field)), field.names.stream())
            .map(ColumnName::plain)
            .toList();
    Stream<IntPredicate> whole =
        wanted.stream().map(name -> column -> names.get(column).whole().equals(name));
    Stream<IntPredicate> withUnit =
        wanted.stream().map(name -> column -> names.get(column).isWithUnit(name, field.kind));
    return firstThatFits(
        Stream.concat(whole, withUnit).map(test -> test.and(column -> !taken.contains(column))));
  }

  private List<Integer> firstThatFits(Stream<IntPredicate> tests) {
    return tests.map(this::where).filter(fit -> !fit.isEmpty()).findFirst().orElse(List.of());
  }

  private List<Integer> where(IntPredicate test) {
    return IntStream.range(0, names.size()).filter(test).boxed().toList();
  }
}
