package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.ConnectionString;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoConnectionPoolClearedException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import io.touchline.stores.access.Outage;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.access.ServerKind;
import io.touchline.stores.catalog.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.Document;

/** A client of one MongoDB database, and what its errors mean. */
public final class MongoServer implements AutoCloseable {
  static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

  private static final int UNAUTHORIZED = 13;

  /** The codes of a server that is shutting down or failing over: those the driver would retry. */
  private static final Set<Integer> PASSING =
      Set.of(6, 7, 89, 91, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436);

  private final ServerAddress address;
  private final MongoClient client;

  public MongoServer(ServerAddress address) {
    this.address = address;
    MongoClientSettings.Builder settings =
        MongoClientSettings.builder()
            .inetAddressResolver(MongoServer::resolve)
            .applyConnectionString(new ConnectionString(MongoAddress.uri(address)));
    if (MongoAddress.hasOwnCertificates(address)) {
      settings.applyToSslSettings(tls -> tls.enabled(true).context(address.sslContext()));
    }
    client = MongoClients.create(settings.build());
  }

  /**
   * Makes sure, before a run starts, that the server is there, lets us in, takes writes and holds
   * no newer format.
   *
   * @return what the store says about itself
   */
  public Catalog check() throws IOException {
    try {
      describe(Catalog.BARE);
      return catalog();
    } catch (MongoException e) {
      throw failure(e);
    }
  }

  /**
   * Does work that may be repeated, waiting for the server while it is down.
   *
   * @throws IllegalStateException if the server refuses it
   */
  void write(Runnable work) {
    try {
      Outage.of(address)
          .waitOut(
              () -> {
                try {
                  work.run();
                  return true;
                } catch (MongoTimeoutException e) {
                  throw new MongoTimeoutException(reason(e));
                }
              },
              MongoServer::passes);
    } catch (MongoException e) {
      throw new IllegalStateException(address.server() + " refused a write: " + reason(e));
    }
  }

  <T> T read(Supplier<T> question) {
    try {
      return question.get();
    } catch (MongoException e) {
      IOException failure = failure(e);
      throw new UncheckedIOException(failure.getMessage(), failure);
    }
  }

  MongoCollection<Document> collection(String name) {
    return client.getDatabase(address.path()).getCollection(name);
  }

  Catalog catalog() {
    Map<String, String> entries = new HashMap<>();
    for (Document entry : collection(Documents.CATALOG).find()) {
      entries.put(String.valueOf(entry.get("_id")), String.valueOf(entry.get("value")));
    }
    return Catalog.stored(address.server(), entries);
  }

  void describe(Catalog catalog) {
    catalog(); // Refuses a newer format before anything is written.
    collection(Documents.CATALOG)
        .bulkWrite(
            catalog.entries().entrySet().stream()
                .map(
                    entry ->
                        new UpdateOneModel<Document>(
                            eq(entry.getKey()), Updates.set("value", entry.getValue()), UPSERT))
                .toList());
  }

  @Override
  public void close() {
    client.close();
  }

  /**
   * Keeps the host as it was written. Given a number, the driver would check the certificate
   * against whatever name reverse DNS gives for it.
   */
  private static List<InetAddress> resolve(String host) throws UnknownHostException {
    List<InetAddress> named = new ArrayList<>();
    for (InetAddress found : InetAddress.getAllByName(host)) {
      named.add(InetAddress.getByAddress(host, found.getAddress()));
    }
    return named;
  }

  private static boolean passes(Throwable error) {
    if (error instanceof MongoBulkWriteException bulk) {
      return bulk.getWriteErrors().stream().allMatch(one -> PASSING.contains(one.getCode()))
          && (bulk.getWriteConcernError() == null
              || PASSING.contains(bulk.getWriteConcernError().getCode()));
    }
    return error instanceof MongoSocketException
        || error instanceof MongoTimeoutException
        || error instanceof MongoConnectionPoolClearedException
        || (error instanceof MongoException mongo && PASSING.contains(mongo.getCode()))
        || (error.getCause() != null && passes(error.getCause()));
  }

  /** The driver's own messages hold a whole description of the cluster, or of the batch. */
  private String reason(MongoException error) {
    if (error instanceof MongoBulkWriteException bulk && !bulk.getWriteErrors().isEmpty()) {
      return bulk.getWriteErrors().get(0).getMessage();
    } else if (error instanceof MongoTimeoutException) {
      return client.getClusterDescription().getServerDescriptions().stream()
          .flatMap(server -> Stream.ofNullable(server.getException()))
          .map(Outage::reason)
          .findFirst()
          .orElse("no answer from a server that takes writes");
    }
    return Outage.reason(error);
  }

  private IOException failure(MongoException error) {
    if (passes(error)) {
      return new IOException(
          "cannot reach %s (%s); check --mongo, and that the server is running"
              .formatted(address.server(), reason(error)));
    } else if (error instanceof MongoSecurityException || error.getCode() == UNAUTHORIZED) {
      return new IOException(
          ("%s did not accept the user and password for the database %s; give them in --mongo, or"
                  + " the password in %s, with ?authSource= if the user is another database's")
              .formatted(address.server(), address.path(), ServerKind.MONGO.passwordVariable()));
    }
    return new IOException(address.server() + " refused: " + reason(error));
  }
}
