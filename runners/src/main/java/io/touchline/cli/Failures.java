package io.touchline.cli;

import io.touchline.stores.read.FileErrors;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in one line why a command failed, and gives its exit code. */
record Failures(PrintWriter err, boolean verbose) {

  int usage(ParameterException wrong) {

    List<String> guesses =
        wrong instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    String advice =
        guesses.isEmpty() ? "see " + command + " --help" : "did you mean " + guesses.get(0) + "?";
    // The parser repeats a misspelt or misplaced option with its value.
    String mistake = String.valueOf(wrong.getMessage());
    say(
        mistake.replaceAll("(?i)(-[\\w-]*token(=|', '))\\S*?(?='?,?(\\s|$))", "$1***")
            + "; "
            + advice);
    return ExitCode.USAGE;
  }

  int report(Exception failure) {
    if (verbose) {
      failure.printStackTrace(err);
    }
    say(describe(failure));
    return failure instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  private String describe(Throwable failure) {
    boolean foreseen =
        failure instanceof IllegalArgumentException
            || failure instanceof IllegalStateException
            || failure instanceof IOException
            || failure instanceof UncheckedIOException;
    Throwable cause = failure.getCause();
    if (foreseen || verbose) {
      return FileErrors.reason(failure);
    }
    return cause != null
            && (failure.getMessage() == null || cause.toString().equals(failure.getMessage()))
        ? describe(cause)
        : failure + " (--verbose shows where)";
  }

  private void say(String message) {
    err.println(
        "touchline: " + TerminalText.escape(message.strip().replaceAll("\\s*\\R\\s*", " ")));
  }
}
