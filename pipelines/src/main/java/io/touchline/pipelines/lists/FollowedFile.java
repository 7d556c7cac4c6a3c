package io.touchline.pipelines.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.intake.Limits;
import io.touchline.text.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A text file that is read again when it changes. A file that is being written looks like a shorter
 * one, so what it adds counts at once, and what it takes away only when it has rested. One that is
 * gone, empty or faulty takes nothing away. It is looked at when it is asked for.
 */
public final class FollowedFile<T extends Serializable> implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(FollowedFile.class);
  private static final long LOOK_MILLIS = 1000;
  private static final long REST_MILLIS = 5000;

  /** Long enough for every worker to have looked, and to have written what it had gathered. */
  private static final long SPREAD_MILLIS = 3000;

  /** The copies in a job's steps on one worker share what was read, also after a failure. */
  private static final Map<UUID, FollowedFile<?>.Reading> READINGS = new ConcurrentHashMap<>();

  /** Makes a value of the file's text. */
  interface Reader<T> extends Serializable {
    /** Gives what can be read, and names each fault; or throws an IllegalArgumentException. */
    T read(String text, Consumer<String> faults);

    /** What holds while the file may not be whole. */
    T meanwhile(T before, T part);
  }

  private final UUID id = UUID.randomUUID();
  private final String option;
  private final ResourceId file;
  private final Reader<T> reader;
  private final T first;
  private final UUID firstHash;
  private transient @Nullable Reading reading;

  /**
   * Reads the file, on any of Beam's file systems.
   *
   * @throws IllegalArgumentException if it is missing or has a fault
   */
  FollowedFile(String option, String path, Reader<T> reader) {
    this.option = option;
    this.reader = reader;
    List<String> faults = new ArrayList<>();
    try {
      file = FileSystems.matchNewResource(path, false);
      byte[] bytes = bytes();
      firstHash = UUID.nameUUIDFromBytes(bytes);
      first = read(bytes, faults);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(option + " cannot be read: " + e.getMessage(), e);
    }
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(option + "=" + path + ": " + faults.get(0));
    }
    reading = new Reading();
  }

  /** What the file held when it was first read. */
  public T first() {
    return first;
  }

  public T now() {
    return at(System.currentTimeMillis());
  }

  /** What held a few seconds ago, and so has reached every worker. */
  public T everywhere() {
    return reading().look(System.currentTimeMillis()).everywhere;
  }

  T at(long nowMillis) {
    return reading().look(nowMillis).current;
  }

  @SuppressWarnings("unchecked") // The id is that of this file.
  private Reading reading() {
    if (reading == null) {
      reading = (Reading) READINGS.computeIfAbsent(id, unused -> new Reading());
    }
    return reading;
  }

  private byte[] bytes() throws IOException {
    try (InputStream in = Channels.newInputStream(FileSystems.open(file))) {
      byte[] bytes = in.readNBytes(Limits.TABLE_BYTES + 1);
      if (bytes.length > Limits.TABLE_BYTES) {
        throw new IOException(file + " may have " + (Limits.TABLE_BYTES >> 20) + " MB");
      }
      return bytes;
    }
  }

  private T read(byte[] bytes, List<String> faults) throws IOException {
    Encoding encoding = Encoding.of(bytes, UTF_8);
    int mark = encoding.markLength();
    String text = new String(bytes, mark, bytes.length - mark, Charset.forName(encoding.charset()));
    if (text.contains("\uFFFD") || text.contains("\0")) {
      faults.add("it is not UTF-8 text; save it as UTF-8");
    }
    try {
      return reader.read(text, faults::add);
    } catch (IllegalArgumentException e) {
      throw faults.isEmpty() ? e : new IllegalArgumentException(faults.get(0), e);
    }
  }

  private final class Reading {
    private volatile T current = first;
    private volatile T everywhere = first;
    private volatile long lookedMillis;
    private long takenMillis;
    private @Nullable UUID seen = firstHash;
    private long seenMillis;

    /** What the file holds, if it has no fault and has yet to rest. */
    private @Nullable T resting;

    private String warned = "";

    Reading look(long nowMillis) {
      if (Math.abs(nowMillis - lookedMillis) >= LOOK_MILLIS) {
        lookOnce(nowMillis);
      }
      return this;
    }

    private synchronized void lookOnce(long nowMillis) {
      if (Math.abs(nowMillis - lookedMillis) < LOOK_MILLIS) {
        return;
      } else if (nowMillis - takenMillis >= SPREAD_MILLIS) {
        everywhere = current;
      }
      try {
        byte[] bytes = bytes();
        UUID hash = UUID.nameUUIDFromBytes(bytes);
        if (!hash.equals(seen)) {
          seen = hash;
          seenMillis = nowMillis;
          takeUp(bytes, nowMillis);
        }
        if (resting != null && hasRested(nowMillis)) {
          take(resting, nowMillis);
          resting = null;
        }
      } catch (IOException e) {
        seen = null;
        warn(String.valueOf(e.getMessage()));
      } catch (IllegalArgumentException e) {
        warn(String.valueOf(e.getMessage()));
      }
      lookedMillis = nowMillis;
    }

    private void takeUp(byte[] bytes, long nowMillis) throws IOException {
      resting = null;
      List<String> faults = new ArrayList<>();
      T read = read(bytes, faults);
      take(reader.meanwhile(current, read), nowMillis);
      if (!faults.isEmpty()) {
        warn(faults.get(0));
      } else if (bytes.length == Encoding.of(bytes, UTF_8).markLength()) {
        warn("it is empty; to have no entries, leave a blank line in it");
      } else {
        resting = read;
        warned = "";
      }
    }

    private boolean hasRested(long nowMillis) throws IOException {
      long written = FileSystems.matchSingleFileSpec(file.toString()).lastModifiedMillis();
      return nowMillis - Math.min(seenMillis, written) >= REST_MILLIS;
    }

    private void take(T value, long nowMillis) {
      current = value;
      takenMillis = nowMillis;
    }

    private void warn(String why) {
      if (!why.equals(warned)) {
        warned = why;
        LOG.warn("{}={}: {}. Its earlier entries still hold.", option, file, why);
      }
    }
  }
}
