package io.touchline.dashboard;

import io.javalin.Javalin;
import io.javalin.http.HandlerType;
import io.javalin.router.Endpoint;
import io.javalin.util.JavalinBindException;
import io.touchline.dashboard.api.AccessControl;
import io.touchline.dashboard.api.ReadApi;
import io.touchline.dashboard.api.Tokens;
import io.touchline.dashboard.edit.EditApi;
import io.touchline.dashboard.edit.EditDesk;
import io.touchline.dashboard.metrics.MonitoringApi;
import io.touchline.dashboard.page.WebFiles;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The web page and the read API over one store's results, served until closed. */
public final class Dashboard implements AutoCloseable {
  private final Javalin server;
  private final URI uri;

  /**
   * Where to listen.
   *
   * @param port 0 for any that is free
   * @param token what callers of the API must present; needed on any address but loopback
   * @param appToken opens only the app's routes
   * @param metricsToken opens only /metrics
   */
  public record Settings(
      String host,
      int port,
      @Nullable String token,
      @Nullable String appToken,
      @Nullable String metricsToken) {
    public static final String LOOPBACK = "127.0.0.1";

    public Settings(String host, int port, @Nullable String token) {
      this(host, port, token, null);
    }

    public Settings(String host, int port, @Nullable String token, @Nullable String appToken) {
      this(host, port, token, appToken, null);
    }

    public Settings {
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("--port=" + port + " is not a port; give 0 to 65535");
      } else if (!Stream.of(token, appToken, metricsToken)
          .allMatch(one -> one == null || one.matches("[!-~]+"))) {
        throw new IllegalArgumentException(
            "the token must be ASCII letters, digits and punctuation, with no spaces");
      } else if (appToken != null && (token == null || token.equals(appToken))) {
        throw new IllegalArgumentException(
            "the app's token needs another one to guard all else; set TOUCHLINE_TOKEN, or give --token, to a different value");
      } else if (metricsToken != null
          && (token == null || metricsToken.equals(token) || metricsToken.equals(appToken))) {
        throw new IllegalArgumentException(
            "TOUCHLINE_METRICS_TOKEN needs TOUCHLINE_TOKEN to guard all else, and must differ from the other tokens");
      } else if (!address(host).isLoopbackAddress() && token == null) {
        throw new IllegalArgumentException(
            "--host=" + host + " is open to other machines; set TOUCHLINE_TOKEN or give --token");
      }
    }

    @Override
    public String toString() {
      return host + ":" + port;
    }

    private static InetAddress address(String host) {
      try {
        return InetAddress.getByName(host);
      } catch (UnknownHostException e) {
        throw new IllegalArgumentException(
            "--host=" + host + " is not an address; try " + LOOPBACK, e);
      }
    }
  }

  private Dashboard(Javalin server, URI uri) {
    this.server = server;
    this.uri = uri;
  }

  /** Starts serving. The caller still closes {@code results}. */
  public static Dashboard start(Results results, Settings settings) throws IOException {
    return start(results, settings, null);
  }

  /** The same, with a page that can change the season if there is a desk. */
  public static Dashboard start(Results results, Settings settings, @Nullable EditDesk desk)
      throws IOException {
    InetAddress address = Settings.address(settings.host());
    WebFiles page = desk == null ? WebFiles.load() : WebFiles.forEditing();
    indexSuggestions(results);
    AccessControl access =
        new AccessControl(
            settings.host(),
            new Tokens(
                settings.token(), settings.appToken(), settings.metricsToken(), page.paths()),
            desk != null);
    Javalin server =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.routes.before(access);
              ReadApi.mount(config.routes, results);
              MonitoringApi.mount(config.routes, results);
              if (desk != null) {
                EditApi.mount(config.routes, desk);
              }
              page.mount(config.routes);
            });
    try {
      server.start(address.getHostAddress(), settings.port());
    } catch (JavalinBindException e) {
      throw new IOException(
          "cannot listen on %s, which is taken or not this machine's; give another --port or --host"
              .formatted(settings),
          e);
    }
    String host = address.isAnyLocalAddress() ? "localhost" : address.getHostAddress();
    String authority = (host.contains(":") ? "[" + host + "]" : host) + ":" + server.port();
    return new Dashboard(server, URI.create("http://" + authority + "/"));
  }

  /**
   * So that no request waits for it. If the store cannot be read now, the first one tries again.
   */
  private static void indexSuggestions(Results results) {
    try {
      results.suggestions(new QueryPrefix("")).close();
    } catch (UncheckedIOException | IllegalStateException e) {
      LoggerFactory.getLogger(Dashboard.class).debug("There are no suggestions yet", e);
    }
  }

  /** Every route that is mounted. */
  List<Endpoint> routes() {
    return server.unsafe.internalRouter.allHttpHandlers().stream()
        .map(parsed -> parsed.endpoint)
        .filter(endpoint -> !endpoint.method.equals(HandlerType.BEFORE))
        .toList();
  }

  /** The address of the page. */
  public URI uri() {
    return uri;
  }

  @Override
  public void close() {
    server.stop();
  }
}
