package io.touchline.licences;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThirdPartyLicencesTest {
  @TempDir Path repository;

  @Test
  void eachJarGetsItsOwnTextsOrThoseThatAreSuppliedForIt() throws IOException {
    jar("org.club", "parent", named("Apache-2.0"));
    String parent =
        "<parent><groupId>org.club</groupId><artifactId>parent</artifactId><version>1</version></parent>";

    assertThat(
            text(
                jar("commons-io", "commons-io", named("Apache-2.0"), "META-INF/LICENSE.txt"),
                jar("org.club", "child", parent, "META-INF/NOTICE", "a/License.class"),
                jar("redis.clients", "jedis", named("MIT"))))
        .contains(
            "child-1.jar\n    org.club:child:1 (Apache-2.0) [1, 2]\n",
            "[1] ========\n\nText of META-INF/LICENSE.txt\n",
            "[2] ========\n\nText of META-INF/NOTICE\n",
            "[3] ========\n\nCopyright (c) 2021-2023, Redis, inc.\n\nPermission is hereby granted")
        .doesNotContain("License.class");
  }

  @Test
  void aJarWithoutItsLicenceOrWithAClosedOneFailsTheBuild() {
    assertThatIllegalStateException()
        .isThrownBy(() -> text(jar("org.club", "bare", named("MIT"), "NOTICE")))
        .withMessageStartingWith("bare-1.jar [MIT] holds no licence");
    for (String pom : List.of(named("FIT Protocol License Agreement"), "")) {
      assertThatIllegalStateException()
          .isThrownBy(() -> text(jar("org.club", "closed", pom, "LICENSE")))
          .withMessageContaining("not known to be free to pass on");
    }
  }

  private static String text(PackedJar... jars) throws IOException {
    return new ThirdPartyLicences(List.of(jars), Path.of("src/main/licences")).text();
  }

  private static String named(String licence) {
    return "<licenses><license><name>" + licence + "</name></license></licenses>";
  }

  private PackedJar jar(String group, String artifact, String pom, String... files)
      throws IOException {
    Path folder = repository.resolve(group.replace('.', '/') + "/" + artifact + "/1");
    Files.createDirectories(folder);
    Files.writeString(folder.resolve(artifact + "-1.pom"), "<project>" + pom + "</project>");
    Path jar = folder.resolve(artifact + "-1.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String file : files) {
        zip.putNextEntry(new ZipEntry(file));
        zip.write(("Text of " + file).getBytes(UTF_8));
      }
    }
    return PackedJar.read(jar, repository);
  }
}
