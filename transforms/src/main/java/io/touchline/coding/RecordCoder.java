package io.touchline.coding;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.util.VarInt;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The coder of Touchline's values, keys and state: a version byte, a length, and a record's
 * components in order. A record asks for it with {@code @DefaultCoder(RecordCoder.class)}.
 *
 * <p>A component may be a {@code boolean}, {@code int}, {@code long} or {@code double}, boxed or
 * not; an array of bytes, ints, longs or doubles; a {@code String}, {@code LocalDate}, {@code
 * java.time.Instant} or enum; another record, a {@link Stored} class, or a sealed interface of
 * those; or a {@code List} or {@code Map} of these. A component may be null, an element may not. A
 * record that overrides {@code equals} must still compare all that it holds.
 *
 * <p>Checkpoints hold this coder, the record's class name and these bytes. A stored record may
 * therefore only gain components at its end; older bytes give them 0, false or null. A key may gain
 * none, since state is found by the key's bytes.
 */
public final class RecordCoder<T> extends CustomCoder<T> {
  private static final long serialVersionUID = 1;
  private static final int VERSION = 1;

  /** Remembered, because {@link #structuralValue} asks for each value. */
  private static final ClassValue<Boolean> CONSISTENT_WITH_EQUALS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Codecs.classesIn(type, new HashSet<>()).stream()
              .noneMatch(
                  held ->
                      held.isArray()
                          || held == Map.class
                          || held.isAnnotationPresent(Stored.class));
        }
      };

  private final Class<T> type;

  private RecordCoder(Class<T> type) {
    this.type = type;
  }

  public static <T> RecordCoder<T> of(Class<T> type) {
    Codecs.of(type); // Refuses a type that has no encoding while the graph is being built.
    return new RecordCoder<>(type);
  }

  /** A deep copy: the value as it would come back from a checkpoint. */
  @SuppressWarnings("unchecked") // A codec reads the class that it wrote.
  public static <T> T copy(T value) {
    Codec codec = Codecs.of(value.getClass());
    ByteWriter bytes = new ByteWriter(4096);
    codec.write(value, bytes);
    return (T) codec.read(new ByteReader(bytes.take()));
  }

  /** The components of a record or a {@link Stored} class, in order; none for any other type. */
  public static List<Field> storedFields(Class<?> type) {
    if (!type.isRecord() && !type.isAnnotationPresent(Stored.class)) {
      return List.of();
    }
    Stream<Field> declared =
        Stream.of(type.getDeclaredFields())
            .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0);
    return Stream.concat(storedFields(type.getSuperclass()).stream(), declared).toList();
  }

  /** Called by Beam for {@code @DefaultCoder}. */
  public static CoderProvider getCoderProvider() {
    return new CoderProvider() {
      @Override
      @SuppressWarnings("unchecked") // The raw type of a record without type parameters is itself.
      public <V> Coder<V> coderFor(TypeDescriptor<V> type, List<? extends Coder<?>> components) {
        return of((Class<V>) type.getRawType());
      }
    };
  }

  /** A value's bytes without the version and the length, for a field of a row. */
  public byte[] toBytes(T value) {
    ByteWriter bytes = new ByteWriter();
    Codecs.of(type).write(value, bytes);
    return bytes.take();
  }

  public T fromBytes(byte[] bytes) {
    return type.cast(Codecs.of(type).read(new ByteReader(bytes)));
  }

  @Override
  public void encode(T value, OutputStream out) throws IOException {
    ByteWriter bytes = new ByteWriter();
    Codecs.of(type).write(value, bytes);
    out.write(VERSION);
    VarInt.encode(bytes.size(), out);
    bytes.writeTo(out);
  }

  @Override
  public T decode(InputStream in) throws IOException {
    DataInputStream data = new DataInputStream(in);
    if (data.readUnsignedByte() != VERSION) {
      throw RecordCodec.newerFormat(type);
    }
    byte[] bytes = new byte[VarInt.decodeInt(in)];
    data.readFully(bytes);
    return fromBytes(bytes);
  }

  /** Equal maps may list their entries in different orders, and NaNs in arrays keep their bits. */
  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    Set<Class<?>> held = Codecs.classesIn(type, new HashSet<>());
    if (held.contains(Map.class) || held.contains(double[].class)) {
      throw new NonDeterministicException(
          this, "a record that holds a Map or a double[] cannot be a key");
    }
  }

  /** False with arrays and stored classes, which compare by identity, and with maps, as above. */
  @Override
  public boolean consistentWithEquals() {
    return CONSISTENT_WITH_EQUALS.get(type);
  }

  @Override
  public TypeDescriptor<T> getEncodedTypeDescriptor() {
    return TypeDescriptor.of(type);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordCoder<?> coder && coder.type.equals(type);
  }

  @Override
  public int hashCode() {
    return type.getName().hashCode();
  }

  @Override
  public String toString() {
    return "RecordCoder(" + type.getSimpleName() + ")";
  }
}
