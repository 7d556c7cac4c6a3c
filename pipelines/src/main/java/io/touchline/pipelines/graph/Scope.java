package io.touchline.pipelines.graph;

import io.touchline.frames.FrameBlock;
import io.touchline.intake.StreamName;
import io.touchline.stores.publish.Splice;
import io.touchline.stores.read.FileErrors;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of a season that one job works out. It has steps only for the streams named here. */
public final class Scope implements Splice.Renewed, Serializable {
  private final ZoneId zone;
  private final Map<String, Set<LocalDate>> renewed = new HashMap<>();
  private final Map<StreamName, Set<LocalDate>> read;
  private final Set<LocalDate> wholeSearchDays;
  private final @Nullable String usersFile;
  private transient long @Nullable [] users;

  /**
   * @param renewed the days whose figures it replaces; for views, the last days of windows
   * @param read the days whose records those figures draw on
   * @param wholeSearchDays those of them on which the searches of all users count, and not just
   *     those behind the histories that it replaces
   * @param usersFile has the sorted {@link #keyOf} each user whose history it replaces; null for
   *     all users. They can be too many to travel with each step.
   */
  public Scope(
      ZoneId zone,
      Map<StreamName, Set<LocalDate>> renewed,
      Map<StreamName, Set<LocalDate>> read,
      Set<LocalDate> wholeSearchDays,
      @Nullable String usersFile) {
    this.wholeSearchDays = Set.copyOf(wholeSearchDays);
    this.zone = zone;
    renewed.forEach((stream, days) -> this.renewed.put(stream.label(), Set.copyOf(days)));
    this.read = new TreeMap<>(read);
    this.usersFile = usersFile;
  }

  /** A 64-bit FNV-1a hash of a user or an id. Seasons store it, so it never changes. */
  public static long keyOf(String id) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash ^ id.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  public ZoneId zone() {
    return zone;
  }

  public Set<StreamName> streams() {
    return Set.copyOf(read.keySet());
  }

  public Set<LocalDate> renewed(StreamName stream) {
    return renewed.getOrDefault(stream.label(), Set.of());
  }

  public Set<LocalDate> read(StreamName stream) {
    return read.getOrDefault(stream, Set.of());
  }

  /** The days of which every record is read. */
  public Set<LocalDate> readWhole(StreamName stream) {
    return stream == StreamName.SEARCHES ? wholeSearchDays : read(stream);
  }

  @Override
  public boolean hasDay(String stream, LocalDate day) {
    return renewed.getOrDefault(stream, Set.of()).contains(day);
  }

  @Override
  public boolean hasUser(String user) {
    if (usersFile == null) {
      return true;
    } else if (users == null) {
      try {
        LongBuffer keys = ByteBuffer.wrap(Files.readAllBytes(Path.of(usersFile))).asLongBuffer();
        users = new long[keys.remaining()];
        keys.get(users);
      } catch (IOException e) {
        throw FileErrors.unchecked(e);
      }
    }
    return Arrays.binarySearch(users, keyOf(user)) >= 0;
  }

  @Override
  public LocalDate dayOf(String stream, long millis) {
    return stream.equals(StreamName.FRAMES.label())
        ? FrameBlock.clubDay(millis, zone)
        : LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone);
  }
}
