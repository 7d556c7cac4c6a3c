package io.touchline.dashboard.edit;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ConflictResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.UnsupportedMediaTypeResponse;
import io.touchline.dashboard.api.AccessControl;
import io.touchline.stores.read.FileErrors;
import java.io.IOException;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Puts an {@link EditDesk} under /api/edit. openapi.json describes the routes. */
public final class EditApi {
  private static final int MOST_JSON_BYTES = 1 << 20;

  /** A member that is left out is empty, but for those of a row, where that has a meaning. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
          .build();

  private record Undo(String version) {}

  private interface Answer {
    Object to(Context request) throws IOException;
  }

  private final RoutesConfig server;

  private EditApi(RoutesConfig server) {
    this.server = server;
  }

  public static void mount(RoutesConfig server, EditDesk desk) {
    EditApi api = new EditApi(server);
    api.route(HandlerType.GET, "season", request -> desk.describe());
    api.route(HandlerType.GET, "progress", request -> desk.progress());
    api.route(
        HandlerType.POST,
        "upload",
        request -> {
          requireType(request, "application/octet-stream");
          desk.uploads.requireRoom(request.req().getContentLengthLong());
          String name = Objects.toString(request.queryParam("name"), "");
          return Map.of("id", desk.uploads.take(name, request.req().getInputStream()));
        });
    api.route(
        HandlerType.POST, "inspect", request -> desk.inspect(body(request, Uploads.Choice.class)));
    api.route(
        HandlerType.POST,
        "discard",
        request -> {
          desk.uploads.drop(body(request, Uploads.Choice.class).id());
          return Map.of();
        });
    api.route(
        HandlerType.POST,
        "change",
        request -> {
          desk.change(body(request, EditDesk.Wish.class));
          return desk.describe();
        });
    api.route(
        HandlerType.POST,
        "undo",
        request -> {
          desk.undo(body(request, Undo.class).version());
          return desk.describe();
        });
  }

  private void route(HandlerType method, String name, Answer answer) {
    server.addHttpHandler(
        method,
        AccessControl.EDITS + name,
        request -> {
          try {
            request.contentType(ContentType.APPLICATION_JSON);
            request.result(JSON.writeValueAsBytes(answer.to(request)));
          } catch (ConcurrentModificationException overtaken) {
            throw new ConflictResponse(FileErrors.reason(overtaken));
          } catch (IOException failure) {
            throw FileErrors.unchecked(failure);
          }
        });
  }

  private static <T> T body(Context request, Class<T> type) throws IOException {
    requireType(request, "application/json");
    byte[] json = request.req().getInputStream().readNBytes(MOST_JSON_BYTES + 1);
    if (json.length > MOST_JSON_BYTES) {
      throw new ContentTooLargeResponse("a request may have 1 MB of JSON");
    }
    try {
      return Optional.ofNullable(JSON.readValue(json, type))
          .orElseThrow(() -> new IllegalArgumentException("send a JSON object"));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the request is not as /openapi.json describes it: " + e.getOriginalMessage(), e);
    }
  }

  /** No form can send these types, and a script of another origin cannot without asking first. */
  private static void requireType(Context request, String type) {
    if (!Objects.toString(request.contentType(), "")
        .split(";", 2)[0]
        .strip()
        .equalsIgnoreCase(type)) {
      throw new UnsupportedMediaTypeResponse("send the body as " + type);
    }
  }
}
