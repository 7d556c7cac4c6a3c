package io.touchline.pipelines.sieve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.club.Player;
import io.touchline.club.Roster;
import io.touchline.frames.CsvFrames;
import io.touchline.intake.BadRecord;
import io.touchline.intake.OptionNeeded;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Sifted;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.people.Forgotten;
import io.touchline.text.Bytes;
import io.touchline.trackers.FrameLayout;
import io.touchline.trackers.TimedHeader;
import io.touchline.trackers.TrackerRow;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes players out of frame lines and CSV rows, good or bad. It reads no more of each than its
 * tag, its time and its name. One whose time is not known counts as of its arrival, or else of the
 * record before; failing both, it goes if they ever wore its tag.
 */
final class PlayerSieve {
  private static final long UNKNOWN = Long.MIN_VALUE;

  /** A clock that is further from the server's was never set, and says nothing of the wearer. */
  private static final long UNSET_SECONDS = Duration.ofDays(30).toSeconds();

  // Places among a line's fields.
  private static final int TAG = 3;
  private static final int YEAR = 4;
  private static final int SERVER_SECONDS = 23;
  private static final int FIELDS = 25;

  /** How a frame that was out of range is kept among the rejected. */
  private static final Pattern PRINTED =
      Pattern.compile("(?s)Frame\\[field=.*, tag=(.*), timeMillis=(-?\\d{1,18}), .*");

  private final Forgotten who;
  private final SieveSettings settings;
  private final RecordSieve.Witness witness;
  private final CsvFrames csv;
  private final ZoneId zone;
  private Map.@Nullable Entry<String, FrameLayout> layout;
  private long lastMillis = UNKNOWN;

  PlayerSieve(Forgotten who, SieveSettings settings, RecordSieve.Witness witness) {
    this.witness = witness;
    this.who = who;
    this.settings = settings;
    csv = new CsvFrames(settings.frames());
    zone = settings.frames().times().zone();
  }

  /** As {@link RecordSieve#sift}. */
  Sifted sift(RawRecord input, boolean follows) {
    if (input.arrivalMillis() != null || !follows) {
      lastMillis = Objects.requireNonNullElse(input.arrivalMillis(), UNKNOWN);
    }
    Roster roster = settings.club().now().roster();
    RawRecord raw = csv.withItsHeader(input);
    try {
      Sifted sifted = raw.csvHeader() == null ? lines(raw, roster) : rows(raw, roster);
      return sifted.traces() == 0 ? Sifted.untouched(input) : sifted;
    } catch (BadRecord | OptionNeeded unreadableHeader) {
      return who.players().areIn(raw.csvHeader() + "\n" + new String(raw.payload(), UTF_8))
          ? new Sifted(null, 1, 0)
          : Sifted.untouched(input);
    }
  }

  private Sifted lines(RawRecord raw, Roster roster) {
    byte[] bytes = raw.payload();
    List<byte[]> kept = new ArrayList<>();
    int removed = 0;
    for (int start = 0, end; start < bytes.length; start = end + 1) {
      end = Bytes.indexOf(bytes, start, bytes.length, '\n');
      if (isTheirs(Bytes.text(bytes, start, end), roster)) {
        removed++;
      } else if (Bytes.skipSpace(bytes, start, end) < end) {
        kept.add(Arrays.copyOfRange(bytes, start, end));
      }
    }
    return RecordSieve.rest(raw, kept, removed, 0);
  }

  private boolean isTheirs(String line, Roster roster) {
    String[] fields = Collections.list(new StringTokenizer(line, " \t\r")).toArray(String[]::new);
    Matcher printed = line.startsWith("Frame[") ? PRINTED.matcher(line) : null;
    if (printed != null && printed.matches()) {
      return isTheirs(printed.group(1), Long.parseLong(printed.group(2)), null, roster)
          || who.players().areIn(line);
    } else if (fields.length <= TAG) {
      return who.players().areIn(line);
    }
    // A rejected frame of a file is printed as a line, and its tag may have spaces.
    int shift = Math.max(0, fields.length - FIELDS);
    shift = shift > 0 && wholeNumber(fields[TAG]) == 0 ? shift : 0;
    String tag = String.join(" ", Arrays.copyOfRange(fields, TAG, TAG + 1 + shift));
    long clock = clockMillis(fields, YEAR + shift);
    long server = fields.length == FIELDS + shift ? wholeNumber(fields[SERVER_SECONDS + shift]) : 0;
    boolean unset =
        server > 0 && (clock == UNKNOWN || Math.abs(clock / 1000 - server) > UNSET_SECONDS);
    return (unset && isTheirs(tag, server * 1000, null, roster))
        || (!(unset && clock == UNKNOWN) && isTheirs(tag, clock, null, roster))
        || ((clock == UNKNOWN || fields.length != FIELDS + shift) && who.players().areIn(line));
  }

  /** 0 if it is none. */
  private static long wholeNumber(String field) {
    try {
      return Long.parseLong(field);
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  private long clockMillis(String[] fields, int year) {
    int[] parts = new int[6];
    try {
      Arrays.setAll(parts, i -> year + i < fields.length ? Integer.parseInt(fields[year + i]) : -1);
      return LocalDateTime.of(2000 + parts[0], parts[1], parts[2], parts[3], parts[4], parts[5])
              .atZone(zone)
              .toEpochSecond()
          * 1000;
    } catch (NumberFormatException | DateTimeException e) {
      return UNKNOWN;
    }
  }

  private Sifted rows(RawRecord raw, Roster roster) {
    TimedHeader header = TimedHeader.of(Objects.requireNonNull(raw.csvHeader()));
    FrameLayout form = layoutOf(header.layout());
    TrackerRow row = new TrackerRow(form, settings.frames().times().inOrder(raw.dateOrder()));
    byte[] bytes = raw.payload();
    List<byte[]> kept = new ArrayList<>();
    List<Long> times = new ArrayList<>();
    int removed = 0;
    int changed = 0;
    for (int start = 0, end, place = 0; start < bytes.length; start = end + 1, place++) {
      end = form.header().csv().rowEnd(bytes, start, bytes.length);
      if (form.header().csv().isBlank(bytes, start, end)) {
        continue;
      }
      byte[] text = Arrays.copyOfRange(bytes, start, end);
      long given = header.time(place);
      boolean whole = row.readLeniently(text);
      String tag = orNull(row::tag);
      String own = orNull(row::player);
      long millis = Objects.requireNonNullElse(orNull(() -> row.timeMillis(given)), UNKNOWN);
      if ((tag != null && isTheirs(tag, millis, own, roster))
          || ((!whole || tag == null) && who.players().areIn(new String(text, UTF_8)))) {
        removed++;
        continue;
      }
      // The roster gives the row to someone else, whatever name the device had.
      if (own != null && who.hasPlayer(own) && tag != null && !who.players().areIn(tag)) {
        text = who.players().hideIn(new String(text, UTF_8)).getBytes(UTF_8);
        changed++;
      }
      kept.add(text);
      times.add(given);
    }
    String rest = new TimedHeader(header.layout(), times).print();
    String named = form.player();
    if (changed > 0 && named != null) {
      rest = rest.replace(StoredJson.write(named), StoredJson.write(who.players().hideIn(named)));
    }
    return RecordSieve.rest(
        removed + changed == 0 ? raw : raw.withCsvHeader(rest), kept, removed, changed);
  }

  private boolean isTheirs(String tag, long ownMillis, @Nullable String ownName, Roster roster) {
    lastMillis = ownMillis == UNKNOWN ? lastMillis : ownMillis;
    if (lastMillis == UNKNOWN) {
      return ownName == null ? who.hasWorn(tag) : who.hasPlayer(ownName);
    }
    // A second belongs to whoever wears the tag as it begins.
    long second = Math.floorDiv(lastMillis, 1000) * 1000;
    String name = roster.playerAt(tag, second).map(Player::name).orElse(ownName);
    boolean theirs = who.hasFrame(tag, second, name);
    if (!theirs && name == null) {
      witness.unnamedFrame(tag, second);
    }
    return theirs;
  }

  private FrameLayout layoutOf(String text) {
    Map.Entry<String, FrameLayout> known = layout;
    if (known == null || !known.getKey().equals(text)) {
      known = Map.entry(text, FrameLayout.of(text, settings.frames()));
      layout = known;
    }
    return known.getValue();
  }

  private static <T> @Nullable T orNull(Supplier<@Nullable T> cell) {
    try {
      return cell.get();
    } catch (BadRecord unreadable) {
      return null;
    }
  }
}
