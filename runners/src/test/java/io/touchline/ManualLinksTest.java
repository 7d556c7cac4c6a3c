package io.touchline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever names a page of the manual, or a heading in one, names one that exists. */
class ManualLinksTest {
  private static final Path ROOT = Path.of("..");
  private static final Path README = ROOT.resolve("README.md");

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(README, ROOT.resolve("CHANGELOG.md")));
    pages.addAll(filesIn("docs", "md"));

    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : all("(?:]\\(|src=\")(?!https?:)([^)\"]+)", page)) {
        if (!exists(page, link)) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(all("]\\(docs/([\\w-]+\\.md)", README))
        .containsAll(filesIn("docs", "md").stream().map(p -> p.getFileName().toString()).toList());
  }

  @Test
  void thePagesThatMessagesAndCommentsNameExist() throws IOException {
    List<String> named = new ArrayList<>();
    for (String module :
        List.of("transforms", "stores", "pipelines", "dashboard", "runners", "distribution")) {
      for (Path file : filesIn(module + "/src", "java|js|json|yml|service|env|bash")) {
        named.addAll(all("\\b(docs/[\\w-]+\\.md(?:#[\\w-]+)?)", file));
      }
    }

    assertThat(named).isNotEmpty();
    for (String link : named) {
      assertThat(exists(README, link)).as(link).isTrue();
    }
  }

  private static boolean exists(Path from, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path page = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(page)
        && (parts.length == 1
            || all("(?m)^#+ (.*)", page).stream()
                .map(ManualLinksTest::anchor)
                .anyMatch(parts[1]::equals));
  }

  /** As GitHub makes it. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static List<Path> filesIn(String folder, String extensions) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().matches(".*\\.(" + extensions + ")")).toList();
    }
  }

  private static List<String> all(String regex, Path file) throws IOException {
    String text = Files.readString(file);
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
