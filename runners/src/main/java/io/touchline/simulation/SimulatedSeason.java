package io.touchline.simulation;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Five weeks of one team: a file of frames for each session, a roster, a calendar and the periods.
 * As at any club, a player is away, two swap tags, a tag loses its fix and a battery runs low.
 *
 * <p>There are 14 players at four frames a second, with three trainings and a match each week. Home
 * 11 is away for two weeks, and Home 4 and Home 9 swap tags on 5 March. On 12 March, Home 7 has no
 * position for ten minutes, and the battery of Home 3 runs low.
 */
public final class SimulatedSeason {
  private static final int WEEKS = 5;

  private static final LocalDate FIRST_MONDAY = LocalDate.of(2025, 2, 10);
  private static final long SEED = 1;
  private static final int RATE_HZ = 4;
  private static final int SUBSTITUTION_SECONDS = 85 * 60;

  /** By shirt, from 1: the place in the formation. The last three are substitutes. */
  private static final List<Integer> PLACES = List.of(10, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 6, 7, 9);

  /** By place in the formation. */
  private static final List<String> POSITIONS =
      List.of(
          "Full back,Full back,Centre back,Centre back,Midfield,Wing,Midfield,Forward,Midfield,Wing,Goalkeeper"
              .split(","));

  private static final List<String> OPPONENTS =
      List.of("Rovers", "United", "Athletic", "Town", "Wanderers");

  /** A day of every week. */
  private record Slot(DayOfWeek day, String name, int hour, int minutes, double intensity) {
    boolean isMatch() {
      return day == DayOfWeek.SATURDAY;
    }
  }

  private static final List<Slot> SLOTS =
      List.of(
          new Slot(DayOfWeek.MONDAY, "Recovery", 10, 15, 0.55),
          new Slot(DayOfWeek.WEDNESDAY, "Conditioning", 10, 40, 1.1),
          new Slot(DayOfWeek.FRIDAY, "Set pieces", 10, 20, 0.7),
          new Slot(DayOfWeek.SATURDAY, "Match", 15, 105, 1));

  // Whom each mishap befalls, by shirt, and when.
  private static final int AWAY = 11;
  private static final List<Integer> WEEKS_AWAY = List.of(1, 2);
  private static final List<Integer> SWAPPERS = List.of(4, 9);
  private static final LocalDate SWAP_DAY = LocalDate.of(2025, 3, 5);
  private static final int LOSES_FIX = 7;
  private static final int RUNS_LOW = 3;
  private static final LocalDate BAD_DAY = LocalDate.of(2025, 3, 12);

  /** A tag, and the seconds of the session in which it is on. */
  private record Turn(int shirt, ShinGuard tag, int from, int until) {}

  private SimulatedSeason() {}

  /** Writes the files, and returns the options with which {@code touchline run} reads them. */
  public static List<String> write(Path folder) throws IOException {
    List<String> calendar = new ArrayList<>(List.of("day,name,type"));
    List<String> periods = new ArrayList<>(List.of("name,start,end"));
    for (int week = 0; week < WEEKS; week++) {
      for (Slot slot : SLOTS) {
        LocalDate day = FIRST_MONDAY.plusWeeks(week).with(slot.day);
        LocalDateTime start = day.atTime(slot.hour, 0);
        if (slot.isMatch()) {
          calendar.add(day + ",v " + OPPONENTS.get(week) + ",match");
          periods.add("First half," + start + "," + start.plusMinutes(45));
          periods.add("Second half," + start.plusMinutes(60) + "," + start.plusMinutes(105));
        } else {
          calendar.add(day + "," + slot.name + ",training");
        }
        OutputStream file = Files.newOutputStream(folder.resolve(day + ".txt"));
        try (LineWriter out = new LineWriter(file, ZoneOffset.UTC, lines -> {})) {
          play(out, start, slot, turns(day, week, slot));
        }
      }
    }
    return List.of(
        "--frames=" + folder + "/*.txt",
        "--roster=" + Files.write(folder.resolve("roster.csv"), roster()),
        "--calendar=" + Files.write(folder.resolve("calendar.csv"), calendar),
        "--periods=" + Files.write(folder.resolve("periods.csv"), periods),
        "--timeZone=UTC");
  }

  private static List<String> roster() {
    List<String> rows =
        new ArrayList<>(List.of("tag,player,team,position,maxHeartRate,topSpeed,from,until"));
    for (int shirt = 1; shirt <= PLACES.size(); shirt++) {
      SimulatedPlayer one = player(shirt, FIRST_MONDAY);
      rows.add(
          "%s,%s,%s,%s,%s,%s,,"
              .formatted(
                  one.tag(),
                  one.name(),
                  one.team(),
                  POSITIONS.get(one.place()),
                  one.maxHeartRate(),
                  one.topSpeedMps()));
    }
    for (int shirt : SWAPPERS) {
      SimulatedPlayer one = player(shirt, SWAP_DAY);
      rows.add("%s,%s,,,,,%s,%s".formatted(one.tag(), one.name(), SWAP_DAY, SWAP_DAY));
    }
    return rows;
  }

  private static SimulatedPlayer player(int shirt, LocalDate day) {
    boolean swapped = day.equals(SWAP_DAY) && SWAPPERS.contains(shirt);
    int tag = 1000 + (swapped ? SWAPPERS.get(1 - SWAPPERS.indexOf(shirt)) : shirt);
    return SimulatedPlayer.of(
        1, tag, true, PLACES.get(shirt - 1), shirt, new SeededRandom(SEED, "player", shirt));
  }

  private static List<Turn> turns(LocalDate day, int week, Slot slot) {
    List<Turn> turns = new ArrayList<>();
    for (int shirt = 1; shirt <= PLACES.size(); shirt++) {
      SimulatedPlayer player = player(shirt, day);
      SeededRandom play = new SeededRandom(SEED, "play", day.toEpochDay());
      Pitch pitch =
          slot.isMatch()
              ? new Pitch(Matches.DEFAULT, play)
              : Pitch.training(slot.intensity * play.between(0.85, 1.15), play);
      Body body = new Body(player, pitch, new SeededRandom(SEED, "body", shirt, day.toEpochDay()));
      ShinGuard tag =
          new ShinGuard(
              player, body, RATE_HZ, new SeededRandom(SEED, "tag", shirt, day.toEpochDay()));
      if (day.equals(BAD_DAY) && shirt == RUNS_LOW) {
        tag.startNearlyFlat();
      }
      boolean awayPlace = WEEKS_AWAY.contains(week) && player.place() == PLACES.get(AWAY - 1);
      boolean substitute = shirt > Pitch.PLACES;
      boolean shared =
          slot.isMatch() && !awayPlace && Collections.frequency(PLACES, player.place()) > 1;
      if (substitute || !awayPlace) {
        int from = shared && substitute ? SUBSTITUTION_SECONDS : 0;
        int until = shared && !substitute ? SUBSTITUTION_SECONDS : slot.minutes * 60;
        turns.add(new Turn(shirt, tag, from, until));
      }
    }
    return turns;
  }

  private static void play(LineWriter out, LocalDateTime start, Slot slot, List<Turn> turns)
      throws IOException {
    long startMillis = start.toInstant(ZoneOffset.UTC).toEpochMilli();
    for (long millis = 0; millis < slot.minutes * 60_000L; millis += 1000 / RATE_HZ) {
      double seconds = millis / 1e3;
      for (Turn turn : turns) {
        if (millis == 600_000 && turn.shirt == LOSES_FIX && start.toLocalDate().equals(BAD_DAY)) {
          turn.tag.loseFixUntil(seconds + 600);
        }
        if (turn.from <= seconds && seconds < turn.until) {
          turn.tag.send(out, startMillis + millis, seconds, (startMillis + millis) * 1000);
        }
      }
    }
  }
}
