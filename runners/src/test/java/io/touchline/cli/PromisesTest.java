package io.touchline.cli;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.touchline.dashboard.api.Routes;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.beam.sdk.annotations.Internal;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/**
 * Holds the Java API, the commands, their options and the routes to the list of what is promised.
 */
class PromisesTest {
  private static final Path PROMISED = Path.of("src/test/resources/promised.txt");
  private static final Path PRESENT = Path.of("target/present.txt");
  private static final Set<String> OF_OBJECT = Set.of("equals", "hashCode", "toString");
  private static final SortedSet<String> present = new TreeSet<>();

  @BeforeAll
  static void listWhatIsPresent() throws IOException {
    new ClassFileImporter()
        .importPaths("../transforms/target/classes", "../pipelines/target/classes").stream()
            .filter(PromisesTest::isPromised)
            .forEach(PromisesTest::list);
    new CommandLine(Touchline.class)
        .getSubcommands()
        .forEach(
            (name, command) -> {
              present.add("command " + name);
              command
                  .getCommandSpec()
                  .options()
                  .forEach(option -> present.add("command " + name + " " + option.longestName()));
            });
    for (var route : Routes.ALL) {
      present.add("route " + route.name());
      route.parameters().forEach(name -> present.add("route " + route.name() + " " + name));
    }
    Files.write(PRESENT, present);
  }

  @Test
  void nothingThatWasPromisedHasGone() throws IOException {
    assertThat(Files.readAllLines(PROMISED)).filteredOn(line -> !present.contains(line)).isEmpty();
  }

  @Test
  void whatIsNewIsEitherPromisedOrMarkedInternal() throws IOException {
    Set<String> promised = Set.copyOf(Files.readAllLines(PROMISED));
    assertThat(present)
        .filteredOn(line -> !promised.contains(line))
        .as("mark these @Internal, or promise them by copying %s to %s", PRESENT, PROMISED)
        .isEmpty();
  }

  /** Beam's mark is in the class files, and out of reflection's reach. */
  private static boolean isPromised(JavaClass type) {
    return type.getModifiers().contains(PUBLIC)
        && !type.isAnnotatedWith(Internal.class)
        && !type.getPackage().isAnnotatedWith(Internal.class)
        && type.getEnclosingClass().map(PromisesTest::isPromised).orElse(true);
  }

  private static void list(JavaClass type) {
    present.add("java " + type.getName());
    for (JavaMember member : type.getMembers()) {
      Set<JavaModifier> modifiers = member.getModifiers();
      if ((modifiers.contains(PUBLIC) || modifiers.contains(PROTECTED))
          && !modifiers.contains(SYNTHETIC)
          && !member.isAnnotatedWith(Internal.class)
          && !OF_OBJECT.contains(member.getName())) {
        String signature =
            member.reflect() instanceof Executable code
                ? code.toGenericString()
                : ((Field) member.reflect()).toGenericString();
        String brief = signature.replaceAll("\\b(?:[a-z]+\\.)+|\\b(public|abstract|final) ", "");
        present.add("java " + type.getName() + ": " + brief);
      }
    }
  }
}
