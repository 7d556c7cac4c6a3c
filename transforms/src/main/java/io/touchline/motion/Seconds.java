package io.touchline.motion;

import io.touchline.club.Player;
import io.touchline.club.Stints;
import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import io.touchline.steps.Rework;
import io.touchline.steps.Slice;
import io.touchline.steps.Slice.SessionSoFar;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The measured seconds of one {@link Slice}, whose day, index, status, session and rework it keeps.
 *
 * @param player of the first second; null if neither the roster nor the frames name one
 * @param clock how the tag's clock stood to the server's; empty in seconds stored in format 1
 * @param stints who wears the tag throughout the day, and which time is excluded
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Seconds(
    String field,
    String tag,
    LocalDate day,
    long index,
    Slice.Status status,
    @Nullable SessionSoFar session,
    @Nullable Player player,
    SecondRows content,
    @Nullable Rework rework,
    List<ClockSpan> clock,
    Stints stints)
    implements OwnTime {

  public Seconds {
    clock = Objects.requireNonNullElse(clock, List.of());
    stints = Objects.requireNonNullElse(stints, Stints.of(player));
  }

  /**
   * In order of time, and never empty; a second without a frame has no row. Each call may unpack
   * them anew.
   */
  public List<Second> rows() {
    return content.list();
  }

  /** Of the first row, in Unix seconds. */
  public long firstSecond() {
    return content.firstSecond();
  }

  public long lastSecond() {
    return content.lastSecond();
  }

  /** How often the day had been worked out again. */
  public int reworks() {
    return rework == null ? 0 : rework.count();
  }

  /** The same with some of its rows, unless none is wanted. */
  public Optional<Seconds> only(Predicate<Second> wanted) {
    List<Second> kept = rows().stream().filter(wanted).toList();
    return kept.isEmpty() ? Optional.empty() : Optional.of(with(new SecondRows.Listed(kept)));
  }

  /** The same in a sixth of the heap, as it is when it has been encoded. */
  public Seconds packed() {
    return content instanceof SecondRows.Listed listed ? with(listed.packed()) : this;
  }

  private Seconds with(SecondRows rows) {
    return new Seconds(
        field, tag, day, index, status, session, player, rows, rework, clock, stints);
  }

  @Override
  public long ownTimeMillis() {
    return firstSecond() * 1000;
  }
}
