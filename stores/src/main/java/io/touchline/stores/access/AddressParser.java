package io.touchline.stores.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.access.ServerAddress.Host;
import io.touchline.stores.access.ServerAddress.Parameter;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a server's address. {@link java.net.URI} cannot: it takes no list of hosts, and its errors
 * quote the input. In a malformed address any part may be the password, so none is ever quoted.
 */
final class AddressParser {
  private static final Pattern HOST =
      Pattern.compile("(?:([\\w.-]+)|\\[([\\da-fA-F.]*:[\\da-fA-F:.]*)])(?::(\\d{1,5}))?");
  private static final Pattern SECRET_PARAMETER =
      Pattern.compile("(?is)[^=]*(password|passwd|secret|token)[^=]*=.*|authMech.*token:.*");

  private final String option;
  private final String scheme;
  private final ServerKind kind;
  private final String afterScheme;

  AddressParser(String option, String text) {
    this.option = option;
    scheme = scheme(text);
    kind =
        ServerKind.ofScheme(scheme)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        option
                            + " is not a server's address; begin it with redis://, mongodb://,"
                            + " kafka://, amqp:// or amqp1://"));
    afterScheme = text.substring(text.indexOf("://") + 3).stripTrailing();
  }

  static String scheme(String text) {
    return text.substring(0, Math.max(0, text.indexOf("://"))).strip().toLowerCase(Locale.ROOT);
  }

  static boolean asksForTls(String scheme) {
    return Set.of("rediss", "amqps", "amqp1s", "mongodb+srv").contains(scheme);
  }

  ServerAddress parse() {
    // The last @ ends the password, so that one with a bare @, / or ? in it is still hidden whole.
    int at = afterScheme.lastIndexOf('@');
    String account = afterScheme.substring(0, Math.max(0, at));
    if (at >= 0 && kind == ServerKind.KAFKA) {
      throw wrong("has a user or password, which Kafka takes from --kafkaProperties");
    }
    if (account.matches("(?is).*[?&][^=]*(password|passwd|secret|token)[^=]*=.*")) {
      throw secretParameter();
    }
    boolean onlyPassword = kind == ServerKind.REDIS && !account.contains(":");
    String[] userAndPassword = (onlyPassword ? ":" + account : account).split(":", 2);
    String[] placeAndQuery = afterScheme.substring(at + 1).split("\\?", 2);
    String[] hostsAndPath = placeAndQuery[0].split("/", 2);

    String user = decode(userAndPassword[0]);
    List<Host> hosts = hosts(hostsAndPath[0]);
    String path = decode(second(hostsAndPath));
    List<Parameter> parameters = parameters(second(placeAndQuery));
    String password = second(userAndPassword);
    if (!password.isEmpty() && !Secrets.isReference(password)) {
      String owner = new ServerAddress(scheme, user, "", hosts, path, parameters).account();
      password = Secrets.hold(owner, decode(password));
    }
    return new ServerAddress(scheme, user, password, hosts, path, parameters);
  }

  private List<Host> hosts(String text) {
    List<Host> hosts = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      Matcher host = HOST.matcher(part);
      if (!host.matches()) {
        throw wrong(part.isEmpty() ? "has no host" : "has a malformed host or port");
      }
      if (scheme.equals("mongodb+srv") && part.contains(":")) {
        throw wrong("has a port or a number, which mongodb+srv:// looks up itself");
      }
      int port =
          host.group(3) == null
              ? kind.defaultPort(asksForTls(scheme))
              : Integer.parseInt(host.group(3));
      if (port < 1 || port > 65535) {
        throw wrong("has a port outside 1 to 65535");
      }
      hosts.add(new Host(host.group(1) == null ? host.group(2) : host.group(1), port));
    }
    if (hosts.size() > 1 && !scheme.equals("kafka") && !scheme.equals("mongodb")) {
      throw wrong("has more than one host");
    }
    return hosts;
  }

  private List<Parameter> parameters(String query) {
    List<Parameter> parameters = new ArrayList<>();
    for (String part : query.split("&", -1)) {
      if (part.isEmpty()) {
        continue;
      }
      if (SECRET_PARAMETER.matcher(decode(part)).matches()) {
        throw secretParameter();
      }
      String[] nameAndValue = part.split("=", 2);
      if (nameAndValue.length < 2 || nameAndValue[0].isEmpty()) {
        throw wrong("has a parameter that is not name=value");
      }
      parameters.add(new Parameter(decode(nameAndValue[0]), decode(nameAndValue[1])));
    }
    return parameters;
  }

  /** A plus stays a plus, as in a password or a time's offset. */
  private String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheText) {
      throw wrong("has a % that starts no escape (a % itself is %25)");
    }
  }

  private static String second(String[] parts) {
    return parts.length > 1 ? parts[1] : "";
  }

  private IllegalArgumentException secretParameter() {
    return wrong("has a secret among its parameters, where it cannot be kept out of logs");
  }

  private IllegalArgumentException wrong(String fault) {
    return new IllegalArgumentException(option + " " + fault + "; write it as " + kind.form());
  }
}
