package io.touchline.dashboard.api;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.MethodNotAllowedResponse;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Checks each request's method, origin, host and token, and sets the security headers of its
 * answer.
 */
public final class AccessControl implements Handler {
  /** Begins the path of every route that only an editing server has. */
  public static final String EDITS = "/api/edit/";

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final String LOOPBACK_NAMES = "localhost|127(\\.\\d{1,3}){3}|\\[[0:]+1]";

  private final Pattern ownHost;
  private final Tokens tokens;
  private final boolean edits;

  public AccessControl(String host, Tokens tokens, boolean edits) {
    this.edits = edits;
    this.ownHost =
        Pattern.compile("(?i)(" + LOOPBACK_NAMES + "|" + Pattern.quote(host) + ")(:\\d+)?");
    this.tokens = tokens;
  }

  @Override
  public void handle(Context request) {
    request.header("Content-Security-Policy", POLICY);
    request.header("X-Content-Type-Options", "nosniff");
    request.header("Cross-Origin-Resource-Policy", "same-origin");
    request.header("Referrer-Policy", "no-referrer");
    request.header("Cache-Control", "no-store");
    if (edits && HandlerType.POST.equals(request.method()) && request.path().startsWith(EDITS)) {
      requireOwnOrigin(request);
    } else if (!HandlerType.GET.equals(request.method())) {
      request.header("Allow", "GET");
      throw new MethodNotAllowedResponse(
          edits ? "only POST under " + EDITS + " writes" : "this server only reads; use GET");
    }
    // DNS rebinding: a web site could point its own name at loopback and read through a browser.
    if (!tokens.areSet()
        && !ownHost.matcher(Objects.toString(request.header("Host"), "")).matches()) {
      throw new ForbiddenResponse("this server answers to localhost only, unless it has a token");
    }
    tokens.check(request);
  }

  /**
   * A browser says where a request comes from, and its word holds behind a proxy too. Over plain
   * HTTP it names only the origin. Other programs say neither, and act for no web site.
   */
  private static void requireOwnOrigin(Context request) {
    String site = request.header("Sec-Fetch-Site");
    String origin = request.header("Origin");
    boolean own =
        site != null
            ? site.equals("same-origin")
            : origin == null
                || origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.header("Host"));
    if (!own) {
      throw new ForbiddenResponse("only this server's own page may change the season");
    }
  }
}
