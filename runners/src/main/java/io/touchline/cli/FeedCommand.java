package io.touchline.cli;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.feed.Feed;
import io.touchline.pipelines.feed.StreamGuess;
import io.touchline.pipelines.io.brokers.Destination;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.Parsers;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "feed", description = "Publishes a file's records to Kafka or AMQP.")
final class FeedCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "Frames, or events as JSON or CSV; also .gz.")
  String file = "";

  @Option(
      names = "--to",
      required = true,
      paramLabel = "URI",
      description =
          "kafka://host:port/topic or amqp://host:port/vhost?queue=name; made if missing.")
  String to = "";

  @Option(
      names = "--speed",
      paramLabel = "N",
      description = "Sends at N times the records' own pace, and not all at once.")
  double speed = Double.POSITIVE_INFINITY;

  @Option(
      names = "--now",
      description =
          "Shifts the records' times to the present, so that none is sent before its time: with --speed=1 the first is now, and without --speed the last.")
  boolean now;

  @Option(
      names = "--stream",
      paramLabel = "NAME",
      description = "frames, views, searches, calls or appEvents, if the file's names do not say.")
  @Nullable String stream;

  @Option(
      names = "--timeZone",
      paramLabel = "ZONE",
      description = "Of tag clocks and of times without an offset. The default is UTC.")
  ZoneId zone = ZoneOffset.UTC;

  @Option(names = "--kafkaProperties", paramLabel = "FILE", description = "As in run.")
  @Nullable String kafkaProperties;

  @Option(names = "--frameColumns", paramLabel = "NAMES", description = "As in run.")
  @Nullable String frameColumns;

  @Option(names = "--frameUnits", paramLabel = "UNITS", description = "As in run.")
  @Nullable String frameUnits;

  @Option(names = "--frameStart", paramLabel = "TIME", description = "As in run.")
  @Nullable String frameStart;

  @Option(names = "--frameRate", paramLabel = "N", description = "As in run.")
  @Nullable String frameRate;

  @Option(names = "--viewColumns", paramLabel = "NAMES", description = "As in run.")
  @Nullable String viewColumns;

  @Option(names = "--searchColumns", paramLabel = "NAMES", description = "As in run.")
  @Nullable String searchColumns;

  @Option(names = "--callColumns", paramLabel = "NAMES", description = "As in run.")
  @Nullable String callColumns;

  @Option(names = "--eventTypes", paramLabel = "TYPES", description = "As in run.")
  @Nullable String eventTypes;

  @Option(names = "--timeFormat", paramLabel = "PATTERN", description = "As in run.")
  @Nullable String timeFormat;

  @Option(names = "--encoding", paramLabel = "NAME", description = "As in run.")
  @Nullable String encoding;

  @Override
  public Integer call() throws IOException {
    InputOptions options = inputOptions();
    FileSystems.setDefaultPipelineOptions(options);
    StreamName kind = stream();
    Feed feed = Feed.of(kind, file, Parsers.of(options, zone)).withSpeed(speed);
    try (Destination destination = Feed.open(to, kafkaProperties)) {
      Feed.Sent sent = (now ? feed.shiftedToNow() : feed).sendTo(destination);
      PrintWriter out = spec.commandLine().getOut();
      out.printf(Locale.ROOT, "Sent %,d messages of %s to %s", sent.messages(), kind.label(), to);
      if (sent.unreadable() > 0) {
        out.printf(Locale.ROOT, "; %,d could not be read, and went unchanged", sent.unreadable());
      }
      out.println(".");
    }
    return 0;
  }

  private InputOptions inputOptions() {
    InputOptions options = PipelineOptionsFactory.as(InputOptions.class);
    Optional.ofNullable(frameColumns).ifPresent(options::setFrameColumns);
    Optional.ofNullable(frameUnits).ifPresent(options::setFrameUnits);
    Optional.ofNullable(frameStart).ifPresent(options::setFrameStart);
    Optional.ofNullable(frameRate).ifPresent(options::setFrameRate);
    Optional.ofNullable(viewColumns).ifPresent(options::setViewColumns);
    Optional.ofNullable(searchColumns).ifPresent(options::setSearchColumns);
    Optional.ofNullable(callColumns).ifPresent(options::setCallColumns);
    Optional.ofNullable(eventTypes).ifPresent(options::setEventTypes);
    Optional.ofNullable(timeFormat).ifPresent(options::setTimeFormat);
    Optional.ofNullable(encoding).ifPresent(options::setEncoding);
    return options;
  }

  private StreamName stream() throws IOException {
    if (stream != null) {
      for (StreamName one : StreamName.values()) {
        if (one.label().equalsIgnoreCase(stream)) {
          return one;
        }
      }
      throw new IllegalArgumentException(
          "--stream=" + stream + " is not frames, views, searches, calls or appEvents");
    }
    if (eventTypes != null) {
      return StreamName.APP_EVENTS;
    }
    List<StreamName> named = new ArrayList<>();
    Optional.ofNullable(frameColumns).ifPresent(given -> named.add(StreamName.FRAMES));
    Optional.ofNullable(viewColumns).ifPresent(given -> named.add(StreamName.VIEWS));
    Optional.ofNullable(searchColumns).ifPresent(given -> named.add(StreamName.SEARCHES));
    Optional.ofNullable(callColumns).ifPresent(given -> named.add(StreamName.CALLS));
    if (named.size() == 1) {
      return named.get(0);
    }
    return StreamGuess.of(file)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    file + " is not a file; check the path, or give --stream for a folder"));
  }
}
