package io.touchline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.access.Secrets;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code touchline} command. It exits with 0 when done, 1 on failure and 2 on wrong usage. */
@Command(
    name = "touchline",
    description = "The real-time back end of a sports club or venue.",
    footer = "%nStart with: touchline demo",
    version = "Touchline 0.1.0",
    mixinStandardHelpOptions = true,
    usageHelpAutoWidth = true,
    sortOptions = false,
    scope = ScopeType.INHERIT,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      RecordingsCommand.class,
      PublishCommand.class,
      SimulateCommand.class,
      FeedCommand.class,
      Queries.TopCommand.class,
      Queries.HotCommand.class,
      Queries.HistoryCommand.class,
      Queries.CountsCommand.class,
      Queries.SessionsCommand.class,
      ExportCommand.class,
      ForgetCommand.class,
      ServeCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Touchline implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Shows the logs of Beam, Flink and the clients, and stack traces.")
  boolean verbose;

  private Touchline() {}

  /** With no command, lists the commands. */
  @Override
  public Integer call() {
    spec.commandLine().usage(spec.commandLine().getErr());
    return CommandLine.ExitCode.USAGE;
  }

  public static void main(String[] arguments) {
    Logs.setUp(Arrays.asList(arguments).contains("--verbose"));
    if (arguments.length > 0 && arguments[0].equals("run")) {
      // Beam takes half a second to check its options' interfaces, and picocli as long for ours.
      var unused = CompletableFuture.runAsync(PipelineOptionsFactory::getRegisteredOptions);
    }
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.exit(execute(out, err, arguments));
  }

  /** Runs a command in this JVM, and returns its exit code. */
  public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    Failures failures = new Failures(err, Arrays.asList(arguments).contains("--verbose"));
    try {
      // Before any parser sees them, since their errors repeat the arguments.
      String[] safe = Arrays.stream(arguments).map(Secrets::hide).toArray(String[]::new);
      return new CommandLine(new Touchline())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((wrong, all) -> failures.usage(wrong))
          .setExecutionExceptionHandler((failure, command, parsed) -> failures.report(failure))
          .execute(safe);
    } catch (IllegalArgumentException e) {
      return failures.report(e);
    } finally {
      out.flush();
      err.flush();
    }
  }
}
