package io.touchline.dashboard.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files of the web page: index.html, and all that it links to or imports.
 *
 * @param texts each file's content, by its path from index.html
 */
public record WebFiles(SortedMap<String, String> texts) {
  static final String INDEX = "index.html";

  /** A link in HTML, and below it an import in JavaScript. Group 1 of each is the path. */
  static final Pattern LINK = Pattern.compile("(?<=src=\"|href=\")([^\"]+)");

  static final Pattern IMPORT = Pattern.compile("(?<=from \")(\\.[^\"]+\\.js)(?=\";)");

  private static final String OURS = "/io/touchline/dashboard/web/";
  private static final String WEB_JARS = "/META-INF/resources/webjars/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "vendor/uPlot.min.css", WEB_JARS + "uplot/1.6.30/dist/uPlot.min.css",
          "vendor/uPlot.iife.min.js", WEB_JARS + "uplot/1.6.30/dist/uPlot.iife.min.js",
          "vendor/preact.min.js", WEB_JARS + "preact/10.26.9/dist/preact.min.js");

  public static WebFiles load() throws IOException {
    WebFiles files = new WebFiles(new TreeMap<>());
    files.follow(INDEX);
    files.follow("openapi.json");
    return files;
  }

  /** The page with its Edit view, which a report and a server that only reads do without. */
  public static WebFiles forEditing() throws IOException {
    WebFiles files = load();
    files.follow("scripts/edit/start.js");
    files.follow("styles/edit.css");
    files.texts.put(
        INDEX,
        files
            .text(INDEX)
            .replace("scripts/main.js", "scripts/edit/start.js")
            .replace("</head>", "<link rel=\"stylesheet\" href=\"styles/edit.css\"></head>"));
    return files;
  }

  public void mount(RoutesConfig routes) {
    texts.forEach(
        (path, text) ->
            routes.get(
                served(path),
                request -> request.contentType(typeOf(path)).result(text.getBytes(UTF_8))));
  }

  /** The paths under which {@link #mount} serves the files. */
  public Set<String> paths() {
    return texts.keySet().stream().map(WebFiles::served).collect(Collectors.toSet());
  }

  private static String served(String path) {
    return path.equals(INDEX) ? "/" : "/" + path;
  }

  String text(String path) {
    return Objects.requireNonNull(texts.get(path), path);
  }

  static String typeOf(String path) {
    return ContentType.mimeTypeByExtension(path.substring(path.lastIndexOf('.') + 1))
        + ";charset=utf-8";
  }

  static String resolve(String from, String link) {
    return URI.create(from).resolve(link).toString();
  }

  private void follow(String path) throws IOException {
    if (texts.containsKey(path)) {
      return;
    }
    String resource = LIBRARIES.getOrDefault(path, OURS + path);
    texts.put(path, licenceOf(resource) + read(resource));
    Matcher links = (path.equals(INDEX) ? LINK : IMPORT).matcher(text(path));
    while (links.find()) {
      follow(resolve(path, links.group(1)));
    }
  }

  /** A library's licence, as a comment: it must go with each copy, and every report is one. */
  private static String licenceOf(String resource) throws IOException {
    return resource.startsWith(WEB_JARS)
        ? "/*!\n" + read(resource.replaceFirst("dist/.*", "LICENSE")) + "*/\n"
        : "";
  }

  private static String read(String resource) throws IOException {
    try (InputStream content = WebFiles.class.getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(content, resource).readAllBytes(), UTF_8);
    }
  }
}
