package io.touchline.licences;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Writes one file with the licences and notices of all jars in the package, and fails the build if
 * a jar has none or may not be passed on. Maven's licence plugin would not do: it downloads general
 * texts from the web, without the copyrights and notices that must go with a copy.
 */
public final class ThirdPartyLicences {
  private static final Pattern APACHE = Pattern.compile("Apache|^AL 2");
  private static final Pattern MAY_BE_PASSED_ON =
      Pattern.compile(APACHE + "|\\b(MIT|BSD|EPL|CDDL|ICU|Go License|Public Domain)\\b");

  /** Its jar holds Apache's licence and no other. */
  private static final String APACHE_TEXT = "as commons-io";

  private static final String HEADING =
      """
      The libraries in Touchline's package, its job jar and its web page

      Each jar is listed with its Maven coordinates, under which its makers publish it and its
      source; the licences that they name; and the numbers of its licence texts and notices, which
      follow the list. Where they offer a choice that includes Apache's licence, that one is taken.

      """;

  private final List<PackedJar> jars;
  private final Path texts;
  private final Properties supplied = new Properties();

  /**
   * @param texts the folder that supplies what the jars lack
   */
  ThirdPartyLicences(List<PackedJar> jars, Path texts) throws IOException {
    this.jars = jars;
    this.texts = texts;
    try (Reader file = Files.newBufferedReader(texts.resolve("libraries.properties"))) {
      supplied.load(file);
    }
  }

  /** Takes the file to write, the folder of texts, Maven's repository, and jars or class paths. */
  public static void main(String[] arguments) throws IOException {
    Map<String, PackedJar> jars = new TreeMap<>();
    for (String given : List.of(arguments).subList(3, arguments.length)) {
      String paths = given.endsWith(".jar") ? given : Files.readString(Path.of(given)).strip();
      for (String path : paths.split(File.pathSeparator, -1)) {
        PackedJar jar = PackedJar.read(Path.of(path), Path.of(arguments[2]));
        jars.put(jar.name(), jar);
      }
    }
    Files.writeString(
        Path.of(arguments[0]),
        new ThirdPartyLicences(List.copyOf(jars.values()), Path.of(arguments[1])).text());
  }

  String text() throws IOException {
    StringBuilder file = new StringBuilder(HEADING);
    Map<String, Integer> numbers = new LinkedHashMap<>();
    for (PackedJar jar : jars) {
      Set<Integer> own = new TreeSet<>();
      for (String text : textsOf(jar)) {
        own.add(
            numbers.computeIfAbsent(text.replace("\r", "").strip(), first -> numbers.size() + 1));
      }
      String coordinates = String.join(":", jar.coordinates());
      String declared = String.join("; ", jar.declared());
      file.append("%s\n    %s (%s) %s\n".formatted(jar.name(), coordinates, declared, own));
    }
    numbers.forEach(
        (text, number) -> file.append("\n======== [%d] ========\n\n%s\n".formatted(number, text)));
    return file.toString();
  }

  private List<String> textsOf(PackedJar jar) throws IOException {
    List<String> found = new ArrayList<>(jar.licences());
    if (jar.coordinates().isEmpty()) {
      require(!found.isEmpty(), jar, "has neither a pom nor a licence");
    } else if (jar.declared().stream().anyMatch(APACHE.asPredicate())) {
      found.add(text(APACHE_TEXT));
    } else {
      require(
          jar.declared().stream().anyMatch(MAY_BE_PASSED_ON.asPredicate()),
          jar,
          "is not known to be free to pass on; read its licence, then leave it out or allow that here");
      if (found.isEmpty() && !jar.declared().equals(List.of("Public Domain"))) {
        String sources = supplied.getProperty(jar.coordinates().get(0), "");
        require(!sources.isEmpty(), jar, "holds no licence; add its group to libraries.properties");
        for (String source : sources.split(";", -1)) {
          found.add(text(source));
        }
      }
    }
    found.addAll(jar.notices());
    return found;
  }

  /** A text, named as in libraries.properties. */
  private String text(String source) throws IOException {
    if (source.startsWith("as ")) {
      return jars.stream()
          .filter(jar -> jar.coordinates().contains(source.substring(3)))
          .flatMap(jar -> jar.licences().stream())
          .findFirst()
          .orElseThrow(() -> new IllegalStateException("the package has no licence " + source));
    }
    String[] parts = source.split(": ", 2);
    return parts[1] + "\n\n" + Files.readString(texts.resolve(parts[0] + ".txt"));
  }

  private static void require(boolean holds, PackedJar jar, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(jar.name() + " " + jar.declared() + " " + otherwise);
    }
  }
}
