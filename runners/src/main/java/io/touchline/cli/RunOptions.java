package io.touchline.cli;

import io.touchline.engines.EngineOptions;
import io.touchline.pipelines.TouchlineOptions;
import java.beans.Introspector;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code run}. Beam's interfaces declare them once, for its help and its parser. */
final class RunOptions implements IModelTransformer {
  private static final Pattern UNKNOWN =
      Pattern.compile(
          "missing a property named '(.*?)'\\.(?: Did you mean \\W*(?:one of \\[)?(\\w+))?");

  /** Options of Beam's that may be repeated. */
  private static final Set<String> LISTS =
      Set.of("--experiments", "--filesToStage", "--dataflowServiceOptions", "--resourceHints");

  /** What the command line is parsed into. */
  public interface All extends TouchlineOptions, EngineOptions {}

  /** Gives picocli an option for each getter, under a heading for each interface. */
  @Override
  public CommandSpec transform(CommandSpec command) {
    List<Class<?>> groups = new ArrayList<>(List.of(TouchlineOptions.class.getInterfaces()));
    groups.add(EngineOptions.class);
    for (Class<?> group : groups) {
      ArgGroupSpec.Builder options =
          ArgGroupSpec.builder()
              .validate(false)
              .order(groups.indexOf(group))
              .heading("%n" + group.getSimpleName().replace("Options", " options:%n"));
      Arrays.stream(group.getDeclaredMethods())
          .filter(getter -> getter.isAnnotationPresent(Description.class))
          .sorted(Comparator.comparing(Method::getName))
          .forEach(getter -> options.addArg(option(getter)));
      command.addArgGroup(options.build());
    }
    return command;
  }

  /** Parses {@code --name=value} arguments. The runner is embedded Flink unless they name one. */
  static All parse(List<String> arguments) {
    Set<String> seen = new HashSet<>();
    for (String argument : arguments) {
      String name = argument.split("=", 2)[0];
      if (!seen.add(name) && !LISTS.contains(name)) {
        throw new IllegalArgumentException(
            name + " is given twice, or is set by the command itself");
      } else if (argument.matches("--stateDir=\\s*")) {
        throw new IllegalArgumentException("--stateDir is empty; give a folder");
      } else if (!argument.startsWith("--")) {
        throw new IllegalArgumentException(
            argument + " is not an option; write --name=value, and put a glob in quotes");
      }
    }
    Stream<String> runner =
        names(arguments).contains("runner") ? Stream.of() : Stream.of("--runner=FlinkRunner");
    try {
      return PipelineOptionsFactory.fromArgs(
              Stream.concat(runner, arguments.stream()).toArray(String[]::new))
          .as(All.class);
    } catch (IllegalArgumentException e) {
      Matcher unknown = UNKNOWN.matcher(String.valueOf(e.getMessage()));
      if (!unknown.find()) {
        throw e;
      }
      String advice =
          unknown.group(2) == null
              ? "see touchline run --help"
              : "did you mean --" + unknown.group(2) + "?";
      throw new IllegalArgumentException("Unknown option --" + unknown.group(1) + "; " + advice, e);
    }
  }

  static Set<String> names(List<String> arguments) {
    return arguments.stream()
        .map(argument -> argument.replaceFirst("(?s)^--([^=]*).*", "$1"))
        .collect(Collectors.toSet());
  }

  private static OptionSpec option(Method getter) {
    String name = Introspector.decapitalize(getter.getName().replaceFirst("^(get|is)", ""));
    String description = getter.getAnnotation(Description.class).value();
    if (getter.isAnnotationPresent(Default.Integer.class)) {
      description += " Default: " + getter.getAnnotation(Default.Integer.class).value() + ".";
    } else if (getter.isAnnotationPresent(Default.String.class)) {
      String value = getter.getAnnotation(Default.String.class).value();
      description += value.isEmpty() ? "" : " Default: " + value + ".";
    }
    Class<?> type = getter.getReturnType();
    OptionSpec.Builder option = OptionSpec.builder("--" + name);
    if (name.equals("replace")) {
      option.arity("0..1").fallbackValue("true");
    }
    return option
        .type(type)
        .paramLabel(type.equals(int.class) ? "N" : "VALUE")
        .description(description.replace("%", "%%").replace("${", "$${"))
        .build();
  }
}
