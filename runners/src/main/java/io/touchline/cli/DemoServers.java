package io.touchline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.touchline.stores.access.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The four servers of a live demo: a set of its own, or those that the environment names. */
final class DemoServers implements AutoCloseable {
  /** The variable in which a checkout's launcher gives the path of dev/services. */
  private static final String SCRIPT = "TOUCHLINE_SERVICES_SCRIPT";

  private static final List<String> NAMES = List.of("KAFKA", "REDIS_URL", "MONGO_URL", "AMQP_URL");

  private final @Nullable Path home;
  private final Map<String, String> addresses = new HashMap<>();

  private DemoServers(@Nullable Path home) {
    this.home = home;
  }

  static DemoServers ofEnvironment() {
    DemoServers servers = new DemoServers(null);
    for (String name : NAMES) {
      String address = System.getenv(name);
      if (address == null) {
        throw new IllegalArgumentException(
            "--envServers needs " + String.join(", ", NAMES) + "; " + name + " is not set");
      }
      servers.addresses.put(name, address);
    }
    return servers;
  }

  /** A set that keeps its data in this folder, from {@link #start} until it is closed. */
  static DemoServers in(Path home) {
    if (System.getenv(SCRIPT) == null) {
      throw new IllegalArgumentException(
          "demo --live starts its servers with dev/services, which only a checkout has; run it"
              + " there, or add --envServers and set "
              + String.join(", ", NAMES));
    }
    return new DemoServers(home);
  }

  void start() throws IOException {
    if (home != null) {
      services("start", home);
      services("env", home)
          .lines()
          .map(line -> line.split("=", 2))
          .forEach(setting -> addresses.put(setting[0], setting[1]));
    }
  }

  String topic(String name) {
    return "kafka://" + address("KAFKA") + "/" + name;
  }

  String queue(String name) {
    return Secrets.hide(address("AMQP_URL") + "?queue=" + name);
  }

  String redis() {
    return Secrets.hide(address("REDIS_URL"));
  }

  String mongo() {
    return Secrets.hide(address("MONGO_URL"));
  }

  @Override
  public void close() throws IOException {
    if (home != null) {
      services("stop", home);
    }
  }

  private String address(String name) {
    return requireNonNull(addresses.get(name));
  }

  private static String services(String verb, Path home) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(System.getenv(SCRIPT), verb);
    builder.environment().put("TOUCHLINE_SERVICES", home.toString());
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("dev/services " + verb + " failed; the lines above say why");
    }
    return said;
  }
}
