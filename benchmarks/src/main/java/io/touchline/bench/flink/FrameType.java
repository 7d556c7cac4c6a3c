package io.touchline.bench.flink;

import io.touchline.frames.FrameRecord;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;

/** Tells Flink to use {@link FrameSerializer}, and not Kryo. */
final class FrameType extends GenericTypeInfo<FrameRecord> {
  private static final long serialVersionUID = 1;

  FrameType() {
    super(FrameRecord.class);
  }

  @Override
  public TypeSerializer<FrameRecord> createSerializer(SerializerConfig config) {
    return new FrameSerializer();
  }

  @Override
  @SuppressWarnings("deprecation") // Parts of Flink still call this form.
  public TypeSerializer<FrameRecord> createSerializer(ExecutionConfig config) {
    return new FrameSerializer();
  }
}
