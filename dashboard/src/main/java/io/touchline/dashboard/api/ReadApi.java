package io.touchline.dashboard.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.touchline.stores.read.FileErrors;
import io.touchline.stores.read.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Puts the {@link Routes} under /api, and turns each kind of failure into its status. */
public final class ReadApi {
  private static final ObjectWriter JSON =
      new ObjectMapper().writer().without(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

  private ReadApi() {}

  public static void mount(RoutesConfig server, Results results) {
    RowBudget budget = new RowBudget();
    for (Route route : Routes.ALL) {
      server.get(
          "/api/" + route.name(),
          request -> {
            RequestParameters parameters =
                new RequestParameters(route, request.queryParamMap(), results);
            if (parameters.wantCsv()) {
              CsvAnswer.send(route, results, parameters, budget, request);
              return;
            }
            // An answer that is no list, the run's health, is small and never waits.
            boolean list = route.parameters().contains("limit");
            try (RowBudget.Share unused = list ? budget.take(parameters.paging().limit()) : null) {
              send(route.answer().apply(results, parameters), request);
            }
          });
    }
    server.exception(HttpResponseException.class, ReadApi::refuse);
    server.exception(Exception.class, ReadApi::refuse);
  }

  /** Streams the JSON. The store has been read by now, so its failures still get their status. */
  private static void send(Object answer, Context request) throws JsonProcessingException {
    try {
      JSON.writeValue(request.contentType(ContentType.APPLICATION_JSON).outputStream(), answer);
    } catch (JsonProcessingException ourFault) {
      throw ourFault;
    } catch (IOException callerLeft) {
      LoggerFactory.getLogger(ReadApi.class).debug("The caller of {} left", request.path());
    }
  }

  private static void refuse(Exception failure, Context request) {
    HttpStatus status = HttpStatus.SERVICE_UNAVAILABLE;
    String why = FileErrors.reason(failure);
    if (failure instanceof HttpResponseException refusal) {
      status = HttpStatus.forStatus(refusal.getStatus());
    } else if (failure instanceof IllegalArgumentException) {
      status = HttpStatus.BAD_REQUEST;
    } else if (!(failure instanceof UncheckedIOException
        || failure instanceof IllegalStateException)) {
      LoggerFactory.getLogger(ReadApi.class).error("Could not answer {}", request.path(), failure);
      status = HttpStatus.INTERNAL_SERVER_ERROR;
      why = "the server failed; its log says how";
    }
    request.status(status).json(Map.of("error", why));
  }
}
