package io.touchline.fusion;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.touchline.stores.read.FileErrors;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.flink.api.common.functions.MapPartitionFunction;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.apache.flink.util.Collector;

/**
 * Keeps the parcels for some steps in a temporary file until all have come, and passes them on in
 * order. A task that waits for a side input reads nothing else meanwhile, which would stall the
 * tasks before it, and with them the side input.
 */
record HoldParcels(Set<Integer> steps) implements MapPartitionFunction<Parcel, Parcel> {
  @Override
  public void mapPartition(Iterable<Parcel> parcels, Collector<Parcel> out) throws IOException {
    TypeSerializer<Parcel> type = Parcel.TYPE.createSerializer(new SerializerConfigImpl());
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("touchline-held-", ""), READ, WRITE, DELETE_ON_CLOSE)) {
      var writer =
          new DataOutputViewStreamWrapper(new BufferedOutputStream(Channels.newOutputStream(file)));
      long held = 0;
      for (Parcel parcel : parcels) {
        if (steps.contains(parcel.step())) {
          type.serialize(parcel, writer);
          held++;
        }
      }
      writer.flush();
      var reader =
          new DataInputViewStreamWrapper(
              new BufferedInputStream(Channels.newInputStream(file.position(0))));
      for (; held > 0; held--) {
        out.collect(type.deserialize(reader));
      }
    } catch (IOException e) {
      throw FileErrors.cannotSpill(Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }
}
