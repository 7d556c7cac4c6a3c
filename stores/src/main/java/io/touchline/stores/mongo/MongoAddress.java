package io.touchline.stores.mongo;

import com.mongodb.ConnectionString;
import com.mongodb.MongoNamespace;
import com.mongodb.WriteConcern;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.access.ServerAddress.Parameter;
import io.touchline.stores.access.ServerKind;
import java.util.ArrayList;
import java.util.List;

/** The value of {@code --mongo}, and the connection string that it stands for. */
public final class MongoAddress {
  private static final List<Parameter> DEFAULTS =
      List.of(
          // A checkpoint must not get ahead of the disk, or a crash of the server loses rows. With
          // w=majority beside this, a standalone MongoDB 8.0 was seen to lose them all the same.
          new Parameter("journal", "true"),
          new Parameter("serverSelectionTimeoutMS", "2000"),
          new Parameter("connectTimeoutMS", "2000"),
          new Parameter("appName", "touchline"));

  private MongoAddress() {}

  public static ServerAddress parse(String text) {
    ServerAddress address = ServerAddress.parse("--mongo", text, ServerKind.MONGO);
    if (address.path().isEmpty()) {
      throw new IllegalArgumentException(
          "--mongo names no database; write it as " + ServerKind.MONGO.form());
    }
    WriteConcern concern;
    try {
      MongoNamespace.checkDatabaseNameValidity(address.path());
      concern = new ConnectionString(forChecking(address)).getWriteConcern();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--mongo is not valid: " + e.getMessage());
    }
    if (concern != null && !concern.isAcknowledged()) {
      throw new IllegalArgumentException("--mongo has w=0, which would hide refused writes");
    }
    return address;
  }

  /** With the password: for a driver on this JVM, and nothing else. */
  public static String uri(ServerAddress address) {
    List<Parameter> parameters = new ArrayList<>(address.parameters());
    for (Parameter standard : DEFAULTS) {
      if (parameters.stream().noneMatch(given -> given.name().equalsIgnoreCase(standard.name()))) {
        parameters.add(standard);
      }
    }
    return new ServerAddress(
            address.scheme(),
            address.user(),
            address.passwordReference(),
            address.hosts(),
            address.path(),
            parameters)
        .uriWithPassword();
  }

  /** Whether it names certificates to trust, which a connection string cannot carry. */
  public static boolean hasOwnCertificates(ServerAddress address) {
    return address.parameter(ServerAddress.CA_FILE).isPresent();
  }

  /** The driver's errors may quote the string, so this one has no account, and needs no DNS. */
  private static String forChecking(ServerAddress address) {
    List<Parameter> general =
        address.parameters().stream().filter(p -> !p.name().matches("(?i)(auth|srv).*")).toList();
    return new ServerAddress("mongodb", "", "", address.hosts(), address.path(), general)
        .uriWithPassword();
  }
}
