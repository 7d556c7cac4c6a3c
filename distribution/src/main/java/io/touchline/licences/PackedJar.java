package io.touchline.licences;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * What a jar of the package says about its own terms.
 *
 * @param coordinates its group, artifact and version; none if it is not from a Maven repository
 * @param declared the licences that its pom, or the nearest parent with any, names
 * @param licences the texts of the licences in the jar
 * @param notices the texts of its notices
 */
record PackedJar(
    String name,
    List<String> coordinates,
    List<String> declared,
    List<String> licences,
    List<String> notices) {
  private static final Pattern LICENCE = Pattern.compile("(?i)licen[cs]e|copying");
  private static final Pattern NOTICE = Pattern.compile("(?i)notice");
  private static final Pattern NOT_TEXT = Pattern.compile("(/|\\.(class|proto|xml|json))$");

  static PackedJar read(Path jar, Path repository) throws IOException {
    List<String> coordinates = List.of();
    if (jar.startsWith(repository)) {
      List<String> parts = new ArrayList<>();
      repository.relativize(jar).forEach(part -> parts.add(part.toString()));
      int artifact = parts.size() - 3;
      String group = String.join(".", parts.subList(0, artifact));
      coordinates = List.of(group, parts.get(artifact), parts.get(artifact + 1));
    }
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return new PackedJar(
          jar.getFileName().toString(),
          coordinates,
          declared(coordinates, repository),
          texts(zip, LICENCE),
          texts(zip, NOTICE));
    }
  }

  private static List<String> texts(ZipFile zip, Pattern name) throws IOException {
    List<String> texts = new ArrayList<>();
    for (ZipEntry entry : Collections.list(zip.entries())) {
      if (name.matcher(entry.getName()).find() && !NOT_TEXT.matcher(entry.getName()).find()) {
        try (InputStream text = zip.getInputStream(entry)) {
          texts.add(new String(text.readAllBytes(), UTF_8));
        }
      }
    }
    return texts;
  }

  private static List<String> declared(List<String> coordinates, Path repository)
      throws IOException {
    if (coordinates.isEmpty()) {
      return List.of();
    }
    String group = coordinates.get(0).replace('.', '/');
    Path file =
        repository.resolve(
            "%s/%s/%s/%2$s-%3$s.pom".formatted(group, coordinates.get(1), coordinates.get(2)));
    try (InputStream text = Files.newInputStream(file)) {
      Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(text);
      List<String> names = all(pom, "/project/licenses/license/name");
      List<String> parent = new ArrayList<>();
      for (String part : List.of("groupId", "artifactId", "version")) {
        parent.addAll(all(pom, "/project/parent/" + part));
      }
      return names.isEmpty() ? declared(parent, repository) : names;
    } catch (ParserConfigurationException | SAXException | XPathExpressionException e) {
      throw new IOException("cannot read " + file, e);
    }
  }

  private static List<String> all(Document pom, String path) throws XPathExpressionException {
    NodeList found =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < found.getLength(); i++) {
      texts.add(found.item(i).getTextContent().strip());
    }
    return texts;
  }
}
