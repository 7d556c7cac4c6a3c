package io.touchline.bench.flink;

import io.touchline.frames.FrameRecord;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A frame as its length and one run of about 60 bytes, moved in one call. */
public final class FrameSerializer extends TypeSerializer<FrameRecord> {
  private static final long serialVersionUID = 1;

  private final byte[] buffer = new byte[FrameRecord.MOST_BYTES];

  /** Lends its ids to the next record, which after a sort mostly has the same. */
  private transient @Nullable FrameRecord latest;

  @Override
  public void serialize(FrameRecord frame, DataOutputView out) throws IOException {
    int length = frame.encode(buffer);
    out.writeShort(length);
    out.write(buffer, 0, length);
  }

  @Override
  public FrameRecord deserialize(DataInputView in) throws IOException {
    latest = deserialize(latest == null ? new FrameRecord() : latest, in);
    return copy(latest);
  }

  @Override
  public FrameRecord deserialize(FrameRecord reuse, DataInputView in) throws IOException {
    in.readFully(buffer, 0, in.readShort());
    return reuse.decode(buffer);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    int length = in.readShort();
    out.writeShort(length);
    out.write(in, length);
  }

  @Override
  public FrameRecord copy(FrameRecord frame) {
    return frame.copyTo(new FrameRecord());
  }

  @Override
  public FrameRecord copy(FrameRecord frame, FrameRecord reuse) {
    return frame.copyTo(reuse);
  }

  @Override
  public FrameRecord createInstance() {
    return new FrameRecord();
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public FrameSerializer duplicate() {
    return new FrameSerializer();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FrameSerializer;
  }

  @Override
  public int hashCode() {
    return FrameSerializer.class.hashCode();
  }

  @Override
  public TypeSerializerSnapshot<FrameRecord> snapshotConfiguration() {
    return new Snapshot();
  }

  /** Flink makes this by its name. */
  public static final class Snapshot extends SimpleTypeSerializerSnapshot<FrameRecord> {
    public Snapshot() {
      super(FrameSerializer::new);
    }
  }
}
