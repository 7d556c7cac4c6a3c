package io.touchline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.dashboard.api.Route;
import io.touchline.dashboard.api.Routes;
import io.touchline.dashboard.page.WebFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/**
 * Each command, option and route that the manual names exists. The test is in this module because
 * only here are the options of all runners on the class path.
 */
class ManualNamesTest {
  private static final Map<String, CommandLine> COMMANDS =
      new CommandLine(Touchline.class).getSubcommands();
  private static final Map<String, List<String>> ROUTES =
      Routes.ALL.stream().collect(Collectors.toMap(Route::name, Route::parameters));

  private static final String OPTION = "(?<![\\w-])--([a-zA-Z][\\w-]*)";
  private static final String OTHER_PROGRAM =
      "(?:mvn|flink|standalone-job\\.sh|java|curl|dev/[\\w-]+) .*";

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
      return Stream.concat(
              Stream.of(Path.of("../README.md")),
              docs.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  /**
   * An option after {@code touchline COMMAND} must be that command's. Any other must be some
   * command's, unless its page shows it on the command line of another program.
   */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsAndOptionsExist(Path page) throws IOException {
    // What follows the job's jar or class on Flink's command line goes to "touchline run".
    String text =
        Files.readString(page)
            .replace("\\\n", " ")
            .replaceAll("( touchline-job\\.jar|FlinkMain +run) -", "\ntouchline run -");
    Set<String> known = new HashSet<>();
    COMMANDS.keySet().forEach(command -> known.addAll(optionsOf(command)));
    for (String code : code(text)) {
      if (code.matches(OTHER_PROGRAM)) {
        known.addAll(all(OPTION, code));
      }
      for (String call : all("(?:^|[ /])touchline ([a-z][^#|;&]*)", code)) {
        String command = call.split(" ", 2)[0];
        assertThat(COMMANDS.keySet()).as("the command of: %s", code).contains(command);
        assertThat(all(OPTION, call))
            .as("options that %s lacks", command)
            .filteredOn(name -> !optionsOf(command).contains(name))
            .isEmpty();
      }
    }
    assertThat(all(OPTION, text))
        .as("options that no command has")
        .filteredOn(name -> !known.contains(name))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void addressesExist(Path page) throws IOException {
    String text = Files.readString(page);
    for (String address : all("/api/(\\w[^\\s`']*)", text)) {
      String route = address.split("\\?", 2)[0];
      assertThat(ROUTES).containsKey(route);
      assertThat(all("[?&](\\w+)=", address)).isSubsetOf(ROUTES.get(route));
    }
    Set<String> files = new HashSet<>(WebFiles.load().texts().keySet());
    files.addAll(Set.of("healthz", "metrics")); // MonitoringApiTest asks for these.
    assertThat(all("`/([\\w.]+)`", text)).isSubsetOf(files);
  }

  @Test
  void theTableOfRoutesNamesThemAll() throws IOException {
    String table =
        all("(?s)\\| Routes \\|(.*?)\n\n", Files.readString(Path.of("../docs/api.md"))).get(0);
    String firstColumn = String.join(" ", all("(?m)^\\|([^|]*)", table));

    assertThat(all("`(\\w+)`", firstColumn)).hasSameElementsAs(ROUTES.keySet());
  }

  /** A command that passes options on to Beam takes those of {@code run} too. */
  private static Set<String> optionsOf(String command) {
    var spec = COMMANDS.get(command).getCommandSpec();
    Set<String> names = new HashSet<>(all(OPTION, String.join(" ", spec.optionsMap().keySet())));
    if (!spec.unmatchedArgsBindings().isEmpty()) {
      names.addAll(RunOptions.knownNames());
    }
    return names;
  }

  /** The lines of fenced blocks, without a prompt, and the text between single backticks. */
  private static List<String> code(String text) {
    String fenced = "(?s)```\\w*\n(.*?)```";
    List<String> code =
        new ArrayList<>(all("`([^`]+)`", text.replaceAll(fenced, "").replace('\n', ' ')));
    all(fenced, text).forEach(block -> code.addAll(block.replace("$ ", "").lines().toList()));
    return code;
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
