package io.touchline.dashboard.api;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.touchline.stores.read.Results;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** Puts the {@link Routes} under /api, and turns each kind of failure into its status. */
public final class ReadApi {
  private ReadApi() {}

  public static void mount(RoutesConfig server, Gate gate, Results results) {
    for (Route route : Routes.ALL) {
      server.get(
          "/api/" + route.name(),
          request -> {
            gate.requireToken(request);
            Question question = new Question(route, request.queryParamMap());
            request.json(route.answer().apply(results, question));
          });
    }
    server.exception(
        HttpResponseException.class,
        (e, request) -> refuse(request, HttpStatus.forStatus(e.getStatus()), e));
    server.exception(
        IllegalArgumentException.class, (e, request) -> refuse(request, HttpStatus.BAD_REQUEST, e));
    server.exception(
        IllegalStateException.class,
        (e, request) -> refuse(request, HttpStatus.SERVICE_UNAVAILABLE, e));
    server.exception(
        UncheckedIOException.class,
        (e, request) ->
            refuse(request, HttpStatus.SERVICE_UNAVAILABLE, Objects.requireNonNull(e.getCause())));
    server.exception(
        Exception.class,
        (e, request) -> {
          LoggerFactory.getLogger(ReadApi.class).error("Could not answer {}", request.path(), e);
          request
              .status(HttpStatus.INTERNAL_SERVER_ERROR)
              .json(Map.of("error", "the server failed; its log says how"));
        });
  }

  private static void refuse(Context request, HttpStatus status, Exception why) {
    request.status(status).json(Map.of("error", String.valueOf(why.getMessage())));
  }
}
