package io.touchline.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemdUnitsTest {
  @ParameterizedTest
  @ValueSource(strings = {"touchline-run.service", "touchline-serve.service"})
  void systemdFindsNoFaultAndNoSecretIsInTheUnit(String name, @TempDir Path folder)
      throws IOException {
    String unit = Files.readString(Tools.SHIPPED.resolve("systemd").resolve(name));
    // It also checks that the command is there, and here that is not yet installed.
    Path command =
        Files.copy(Tools.SHIPPED.resolveSibling("sh/touchline"), folder.resolve("touchline"));
    assertThat(command.toFile().setExecutable(true)).isTrue();
    Path here =
        Files.writeString(
            folder.resolve(name), unit.replace("/usr/local/bin/touchline", command.toString()));
    Tools.path("promtool"); // The same script installs systemd's tools.

    // A setting that it does not know is only a warning, which names the unit.
    assertThat(Tools.run("systemd-analyze", "verify", here.toString())).doesNotContain(name);
    assertThat(unit).doesNotContainPattern("(?i)password|token|\nEnvironment=");
  }
}
