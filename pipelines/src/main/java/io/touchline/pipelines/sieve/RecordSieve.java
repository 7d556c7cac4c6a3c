package io.touchline.pipelines.sieve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.events.EventOwners;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Sifted;
import io.touchline.intake.StreamName;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Forgotten;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes forgotten people out of raw records and envelopes of any stream. For one thread. */
public final class RecordSieve implements Erasure.Envelopes {
  /** Is shown what a sieve reads, to judge whether it misses anything. */
  public interface Witness {
    /** A frame that stays, and for which neither it nor the roster has a name. */
    default void unnamedFrame(String tag, long millis) {}

    default void event(StreamName stream, EventOwners.Owned event) {}
  }

  private final Forgotten who;
  private final Witness witness;
  private final SieveSettings settings;
  private final PlayerSieve players;
  private final Map<StreamName, UserSieve> users = new EnumMap<>(StreamName.class);
  private long traces;

  public RecordSieve(Forgotten who, SieveSettings settings) {
    this(who, settings, new Witness() {});
  }

  public RecordSieve(Forgotten who, SieveSettings settings, Witness witness) {
    this.witness = witness;
    this.who = who;
    this.settings = settings;
    players = new PlayerSieve(who, settings, witness);
  }

  public Forgotten who() {
    return who;
  }

  /** How many records it has removed or changed so far. */
  public long traces() {
    return traces;
  }

  /** Whether any of them can be in a stream. */
  public boolean concerns(StreamName stream) {
    return stream == StreamName.FRAMES ? who.hasPlayers() : who.hasUsers();
  }

  /**
   * Sifts a message, or some records of a file.
   *
   * @param follows whether they come right after the last in one file
   */
  public Sifted sift(StreamName stream, RawRecord raw, boolean follows) {
    if (raw.gap() != null || !concerns(stream)) {
      return Sifted.untouched(raw);
    }
    Sifted sifted =
        stream == StreamName.FRAMES
            ? players.sift(raw, follows)
            : users
                .computeIfAbsent(
                    stream,
                    first ->
                        new UserSieve(who, Objects.requireNonNull(settings.events().get(stream))))
                .sift(raw, event -> witness.event(stream, event));
    traces += sifted.traces();
    return sifted;
  }

  /** Null if nothing is left. */
  public @Nullable Envelope without(Envelope envelope) {
    RawRecord rest = sift(envelope.stream(), envelope.raw(), false).rest();
    if (rest != null && rest.csvHeader() == null && rest.payload().length > 0) {
      // A message that was sent to the wrong queue is kept under that queue's stream.
      byte first = rest.payload()[0];
      if (envelope.stream() == StreamName.FRAMES && (first == '{' || first == '[')) {
        rest = sift(StreamName.APP_EVENTS, rest, false).rest();
      } else if (envelope.stream() != StreamName.FRAMES && first >= '0' && first <= '9') {
        rest = sift(StreamName.FRAMES, rest, false).rest();
      }
    }
    return rest == null ? null : new Envelope(envelope.stream(), envelope.reason(), rest);
  }

  @Override
  public @Nullable String without(String line) {
    long before = traces;
    try {
      Envelope rest = without(Envelope.parse(line));
      return traces == before ? line : rest == null ? null : rest.toJson();
    } catch (BadRecord damaged) {
      traces += who.users().areIn(line) || who.players().areIn(line) ? 1 : 0;
      return traces == before ? line : null;
    }
  }

  @Override
  public long copy(InputStream envelopes, OutputStream out) throws IOException {
    long before = traces;
    // Latin-1 maps each byte to itself, so a damaged line stays as it is.
    BufferedReader lines = new BufferedReader(new InputStreamReader(envelopes, ISO_8859_1));
    for (String line; (line = lines.readLine()) != null; ) {
      byte[] bytes = (line + "\n").getBytes(ISO_8859_1);
      String text = new String(bytes, 0, bytes.length - 1, UTF_8);
      String rest = without(text);
      if (rest != null) {
        out.write(rest.equals(text) ? bytes : (rest + "\n").getBytes(UTF_8));
      }
    }
    return traces - before;
  }

  /** A raw record with only some of its lines or rows. */
  static Sifted rest(RawRecord raw, List<byte[]> kept, int removed, int changed) {
    if (removed + changed == 0) {
      return Sifted.untouched(raw);
    }
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    for (byte[] record : kept) {
      payload.writeBytes(payload.size() == 0 ? new byte[0] : new byte[] {'\n'});
      payload.writeBytes(record);
    }
    return new Sifted(
        kept.isEmpty() ? null : raw.withPayload(payload.toByteArray()), removed, changed);
  }
}
