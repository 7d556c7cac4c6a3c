package io.touchline.pipelines.io.files;

import static io.touchline.intake.StreamName.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.touchline.intake.OptionNeeded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnitCheckTest {
  @TempDir Path root;

  /** At 20 rows a second. */
  private static String rows(int seconds, DoubleFunction<String> cells) {
    return IntStream.range(0, 20 * seconds)
        .mapToObj(row -> (1_742_050_800_000L + 50L * row) + "," + cells.apply(row / 20.0) + "\n")
        .collect(Collectors.joining());
  }

  /** Stands for so many seconds, and then walks for a minute. Gravity is taken out. */
  private static String walk(int standing, double perG, double perDps) {
    return "time,ax,ay,az,wx,wy,wz\n"
        + rows(
            standing + 60,
            t -> {
              double swing = (t < standing ? 0.01 : 1) * Math.sin(6 * t);
              return perG * 0.8 * swing + ",0,0,0,0," + perDps * 280 * swing;
            });
  }

  private static String lap(double t, double perMetre) {
    return perMetre * (50 + 20 * Math.cos(t / 8)) + "," + perMetre * (30 + 20 * Math.sin(t / 8));
  }

  private void assertRead(String text, String... options) throws IOException {
    Path file = Files.writeString(root.resolve("7.csv"), text);
    assertThat(ReadFiles.of(FRAMES, file.toString(), Folder.parsers(options)).byName()).hasSize(1);
  }

  private void assertRefused(String text, String option, String... words) {
    assertThatExceptionOfType(OptionNeeded.class)
        .isThrownBy(() -> assertRead(text, "--frameStart=2025-03-15"))
        .withMessageContaining("7.csv")
        .withMessageContainingAll(words)
        .returns(option, OptionNeeded::option);
  }

  @Test
  void motionInOtherUnitsIsRefusedHoweverCalmlyItBegins() throws IOException {
    String phone = walk(900, 9.81, Math.PI / 180);
    assertRefused(phone, "frameUnits", "acceleration:m/s2", "rotation:rad/s");
    assertRefused(walk(10, 0, Math.PI / 180), "frameUnits", "rotation:rad/s");
    assertRead(phone, "--frameUnits=acceleration:m/s2,rotation:rad/s");
    assertRead(walk(10, 1, 1));
    assertRead(walk(10, 0, 1));
  }

  @Test
  void positionsAndSpeedsInOtherUnitsAreRefused() throws IOException {
    assertRefused("time,x,y\n" + rows(30, t -> lap(t, 1000)), "frameUnits", "position:mm");
    assertRefused("time,x,y\n" + rows(90, t -> lap(t, 0.01)), "frameUnits", "fractions");
    assertRefused("time,x,y\n" + rows(30, t -> lap(t, 1e-5)), "frameColumns", "latitude");
    assertRefused(
        "time,lat,lon,speed\n" + rows(30, t -> lap(t, 9e-6) + ",9"), "frameUnits", "km/h");
    assertRead("time,lat,lon,speed\n" + rows(30, t -> lap(t, 9e-6) + ",2.5"));
  }

  /** Back and forth along x and then along y, a minute each, at 3 m/s and every other time at 6. */
  private static String drill(String own, double perX, double perY, DoubleFunction<Double> count) {
    return "time,x,y,"
        + own
        + "\n"
        + rows(
            240,
            t -> {
              double along = Math.abs((t < 120 ? 3 : 6) * t % 90 - 45);
              boolean inX = t % 120 < 60;
              return perX * (5 + (inX ? along : 45))
                  + ","
                  + perY * (5 + (inX ? 45 : along))
                  + ","
                  + count.apply(t);
            });
  }

  @Test
  void feetYardsAndPercentAreToldByWhatElseTheFileHolds() throws IOException {
    DoubleFunction<Double> speed = t -> t < 120 ? 3.0 : 6;
    DoubleFunction<Double> distance = t -> 3 * t + 3 * Math.max(0, t - 120);
    String feet = drill("load", 1 / 0.3048, 1 / 0.3048, t -> 0.0);
    assertRefused(feet, "frameUnits", "position:ft");
    assertRead(feet, "--frameUnits=position:ft");
    assertRefused(drill("speed", 1 / 0.9144, 1 / 0.9144, speed), "frameUnits", "position:yd");
    assertRefused(drill("distance", 1 / 0.9144, 1 / 0.9144, distance), "frameUnits", "position:yd");
    assertRefused(drill("speed", 1 / 1.05, 1 / 0.68, speed), "frameUnits", "percent");
    String wholePitch =
        "time,x,y\n"
            + rows(200, t -> (50 + 49 * Math.cos(t / 9)) + "," + (50 + 49 * Math.sin(t / 9)));
    assertRefused(wholePitch, "frameUnits", "percent", "position:m");
    assertRead(wholePitch, "--frameUnits=position:m");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void feetAreToldInRowsThatAreSecondsApart(int seconds) throws IOException {
    DoubleFunction<String> jog =
        perMetre ->
            IntStream.iterate(0, t -> t < 300, t -> t + seconds)
                .mapToObj(t -> (1_742_050_800 + t) + "," + lap(t, perMetre) + "," + 2.5 * t + "\n")
                .collect(Collectors.joining("", "time,x,y,distance\n", ""));
    assertRefused(jog.apply(1 / 0.3048), "frameUnits", "position:ft");
    assertRead(jog.apply(1));
  }

  @Test
  void metresAreReadBesideAnySpeedOnAnyPitchAndOnTheBus() throws IOException {
    for (double perMps : new double[] {0.97, 1, 1 / 0.9144, 2.237, 3.6}) {
      assertRead(drill("speed", 1, 1, t -> perMps * (t < 120 ? 3 : 6)));
    }
    assertRead(drill("distance", 1, 1, t -> 20 + 15 * Math.sin(t / 3))); // from the ball
    assertRead("time,x,y\n" + rows(200, t -> (t / 4 + (t % 40 < 5 ? 50 : 0)) + ",5")); // jumps
    assertRead(
        "time,x,y\n"
            + rows(200, t -> (50 + 50 * Math.cos(t / 9)) + "," + (45 + 45 * Math.sin(t / 9))));
    assertRead("time,x,y\n" + rows(200, t -> (3 * t + 17 * Math.max(0, t - 170)) + ",5"));
  }

  @Test
  void aUnitThatEndsTheNameOfAPositionHolds() throws IOException {
    String feet = rows(30, t -> lap(t, 6));
    assertRead("time,posXFeet,pos.y.ft\n" + feet, "--frameColumns=x:posXFeet,y:pos.y.ft");
    assertRefused("time,x,y\n" + feet, "frameUnits", "position:ft");
    assertRefused("time,x (%),y (%)\n" + feet, "frameColumns", "percent", "length and width");
    assertThatExceptionOfType(OptionNeeded.class)
        .isThrownBy(() -> assertRead("time,xPct,yPct\n" + feet, "--frameColumns=x:xPct,y:yPct"))
        .withMessageContaining("percent of the pitch");
  }

  @Test
  void oneFaultyTagDoesNotStopTheOthers() throws IOException {
    assertRead(
        "time,tag,x,y\n" + rows(30, t -> "1," + lap(t, 1)) + rows(30, t -> "2," + lap(t, 1000)));
  }

  @Test
  void millisecondsThatJitterOrHaveAFractionAreNotTakenForSeconds() {
    assertRefused("time,x,y\n0,1,1\n10,1,2\n11,1,3\n21,1,4\n31,1,5\n", "frameUnits", "time:ms");
    assertRefused("time,x,y\n0,1,1\n10.2,1,2\n20.4,1,3\n", "frameUnits", "time:ms");
  }
}
