package io.touchline.example;

import io.touchline.frames.Frame;
import io.touchline.frames.GatherFrames;
import io.touchline.motion.FlattenSeconds;
import io.touchline.motion.Kinematics;
import io.touchline.steps.CountSteps;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.avro.schemas.utils.AvroUtils;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.transforms.Convert;
import org.apache.beam.sdk.transforms.Create;

/** Writes a row for each tag and second to {@code target/seconds.parquet}. */
public final class ParquetExample {
  private static final long NOON = Instant.parse("2025-03-15T12:00:00Z").toEpochMilli();

  private ParquetExample() {}

  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    Schema avro = AvroUtils.toAvroSchema(FlattenSeconds.SCHEMA);

    pipeline
        .apply(Create.of(run()))
        .apply(GatherFrames.in(ZoneId.of("Europe/London")))
        .values()
        .apply(CountSteps.create())
        .slices()
        .apply(Kinematics.create())
        .apply(FlattenSeconds.create())
        .apply(Convert.to(GenericRecord.class))
        .apply(
            FileIO.<GenericRecord>write()
                .via(ParquetIO.sink(avro))
                .to("target")
                .withNaming((window, pane, shards, shard, compression) -> "seconds.parquet")
                .withNumShards(1));

    pipeline.run().waitUntilFinish();
  }

  /** Ten seconds at 3 m/s, read ten times a second by a tag with no heart-rate strap. */
  private static List<Frame> run() {
    return IntStream.rangeClosed(0, 100)
        .mapToObj(i -> Frame.at("pitch-1", "tag-7", NOON + 100L * i).withPosition(10 + 0.3 * i, 5))
        .toList();
  }
}
