package io.touchline.club;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.club.Stints.Stint;
import io.touchline.frames.FrameBlock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a club's roster, periods and calendar say.
 *
 * @param zone of its days, which begin at 04:00
 * @param remarks sentences on the files that their user should see
 */
public record Club(
    ZoneId zone, Roster roster, Periods periods, ClubCalendar calendar, List<String> remarks)
    implements ClubSource {

  public static final Club NONE = of(Roster.EMPTY, Periods.NONE);

  /** With days in UTC, and no calendar. */
  public static Club of(Roster roster, Periods periods) {
    return new Club(ZoneOffset.UTC, roster, periods, ClubCalendar.NONE, List.of());
  }

  @Override
  public Club now() {
    return this;
  }

  /**
   * Who wore a tag on a club day, and which of that time is excluded on a field.
   *
   * @param otherwise the wearer while the roster names none
   */
  public Stints stints(String field, String tag, LocalDate day, @Nullable Player otherwise) {
    if (periods.isEmpty() && roster.entriesOf(tag).isEmpty()) {
      return Stints.of(otherwise);
    }
    List<Period> exclusions =
        periods.during(field, startOf(day, zone), startOf(day.plusDays(1), zone)).stream()
            .filter(Period::exclude)
            .toList();
    return stints(tag, day, otherwise, exclusions);
  }

  public boolean namesAWearer(String tag, LocalDate day) {
    return !stints(tag, day, null, List.of()).equals(Stints.of(null));
  }

  public Occasion occasion(String field, long startMillis, long endMillis) {
    return calendar.occasion(dayOf(startMillis), field, startMillis, endMillis);
  }

  /**
   * A short text for all that bears on the figures of one club day; empty if nothing does. Two
   * clubs with the same digest give the same rows for that day, however their files are written.
   */
  public String digestOn(LocalDate day) {
    List<String> facts = new ArrayList<>();
    for (String tag : roster.tags()) {
      if (namesAWearer(tag, day)) {
        facts.add(tag + stints(tag, day, null, List.of()));
      }
    }
    long start = startOf(day, zone);
    long end = startOf(day.plusDays(1), zone);
    periods.all().stream()
        .filter(period -> period.overlaps(start, end))
        .forEach(period -> facts.add(period.toString()));
    calendar.entriesOn(day).forEach(entry -> facts.add(entry.toString()));
    Stream.ofNullable(calendar.matchDay(day)).forEach(facts::add);
    Collections.sort(facts);
    return facts.isEmpty()
        ? ""
        : UUID.nameUUIDFromBytes(String.join("\n", facts).getBytes(UTF_8)).toString();
  }

  /** The club day of an instant. */
  public LocalDate dayOf(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone)
        .minusHours(FrameBlock.DAY_BEGINS_AT_HOUR)
        .toLocalDate();
  }

  static long startOf(LocalDate day, ZoneId zone) {
    return day.atTime(FrameBlock.DAY_BEGINS_AT_HOUR, 0).atZone(zone).toInstant().toEpochMilli();
  }

  /** The same with other names for its periods and for the entries of its calendar. */
  public Club renamed(UnaryOperator<String> change) {
    return new Club(zone, roster, periods.renamed(change), calendar.renamed(change), remarks);
  }

  Club withRemarks(List<String> others) {
    return new Club(zone, roster, periods, calendar, others);
  }

  private Stints stints(
      String tag, LocalDate day, @Nullable Player otherwise, List<Period> exclusions) {
    long start = startOf(day, zone);
    long end = startOf(day.plusDays(1), zone);
    List<Long> edges = new ArrayList<>(List.of(start));
    for (Roster.Entry entry : roster.entriesOf(tag)) {
      Collections.addAll(edges, entry.term().fromMillis(), entry.term().untilMillis());
    }
    exclusions.forEach(one -> Collections.addAll(edges, one.startMillis(), one.endMillis()));
    return Stints.joining(
        edges.stream()
            .filter(edge -> edge >= start && edge < end)
            .map(edge -> Math.floorDiv(edge + 999, 1000) * 1000)
            .sorted()
            .map(
                from -> {
                  Player player = roster.playerAt(tag, from).orElse(otherwise);
                  boolean excluded =
                      exclusions.stream()
                          .anyMatch(one -> one.holds(from) && one.isFor(tag, player));
                  return new Stint(from, player, excluded);
                }));
  }
}
