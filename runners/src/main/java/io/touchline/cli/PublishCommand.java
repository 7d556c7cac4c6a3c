package io.touchline.cli;

import io.touchline.engines.Replay;
import io.touchline.pipelines.io.folder.FileSystemSetup;
import io.touchline.pipelines.io.folder.FolderSinks;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.publish.ReplayFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code touchline publish}. */
@Command(
    name = "publish",
    header = "Finishes the result folder of a detached or remote replay.",
    description = "Beam's options for its file systems, such as --project, pass through.")
final class PublishCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      required = true,
      description = "The folder that the replay was given.")
  String folder = "";

  @Option(
      names = "--overwrite",
      description = "Goes ahead though days, sessions or streams of earlier results are dropped.")
  boolean overwrite;

  @Option(
      names = "--earlier",
      description = "Drops what the newest replay staged, and publishes what was staged before it.")
  boolean earlier;

  @Unmatched List<String> others = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    RunOptions.All options = RunOptions.parse(others);
    options.setOut(folder);
    FileSystemSetup.apply(options);
    ReplayFolder results = FolderSinks.replayFolder(options).orElseThrow();
    Summary summary;
    try (Closeable unusedLock = results.lock();
        Progress unused = new Progress(spec.commandLine().getErr(), 10, () -> "Publishing")) {
      if (earlier) {
        results.returnToEarlierJob();
      }
      if (overwrite) {
        results.allowOverwrite();
      }
      summary = results.publish(Replay.reporter(options));
    }
    PrintWriter out = spec.commandLine().getOut();
    Replay.Result result = Replay.Result.of(summary);
    TallyTable.print(out, result);
    out.println("The results are in " + folder + ".");
    TallyTable.requireNoLoss(result);
    return ExitCode.OK;
  }
}
