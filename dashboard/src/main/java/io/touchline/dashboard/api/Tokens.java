package io.touchline.dashboard.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which token opens which path. Every request is checked before it is routed, so a new route needs
 * the server's token unless it is named here.
 */
public final class Tokens {
  /** A load balancer asks this without a token. */
  private static final String PROBE = "/healthz";

  private final @Nullable String token;
  private final @Nullable String appToken;
  private final @Nullable String metricsToken;
  private final Set<String> pageFiles;

  /**
   * @param token opens everything; without it, everything is open
   * @param appToken opens only {@link Routes#OF_APP}
   * @param metricsToken opens only /metrics
   * @param pageFiles need no token, since they hold no figures and must load to ask for it
   */
  public Tokens(
      @Nullable String token,
      @Nullable String appToken,
      @Nullable String metricsToken,
      Set<String> pageFiles) {
    this.token = token;
    this.appToken = appToken;
    this.metricsToken = metricsToken;
    this.pageFiles = pageFiles;
  }

  boolean areSet() {
    return token != null;
  }

  void check(Context request) {
    String path = request.path();
    if (token == null || presents(request, token)) {
      return;
    } else if (appToken != null && presents(request, appToken)) {
      if (Routes.OF_APP.stream().noneMatch(name -> path.equals("/api/" + name))) {
        throw new ForbiddenResponse(
            "the app's token opens only these under /api/: " + String.join(", ", Routes.OF_APP));
      }
    } else if (metricsToken != null && presents(request, metricsToken)) {
      if (!path.equals("/metrics")) {
        throw new ForbiddenResponse("the metrics' token opens only /metrics");
      }
    } else if (!pageFiles.contains(path) && !path.equals(PROBE)) {
      request.header("WWW-Authenticate", "Bearer");
      throw new UnauthorizedResponse("send the server's token as \"Authorization: Bearer TOKEN\"");
    }
  }

  private static boolean presents(Context request, String token) {
    String given = Objects.toString(request.header("Authorization"), "");
    byte[] presented = given.replaceFirst("(?i)^bearer +", "Bearer ").getBytes(UTF_8);
    return MessageDigest.isEqual(presented, ("Bearer " + token).getBytes(UTF_8));
  }
}
