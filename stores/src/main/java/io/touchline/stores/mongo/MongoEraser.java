package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.lte;
import static io.touchline.stores.mongo.Documents.ID;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.rows.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Removes the figures of whole days, so that a replay can write lower ones. A range of instants
 * runs from the first up to, not including, the second.
 */
public final class MongoEraser implements AutoCloseable {
  private final MongoServer server;

  public MongoEraser(ServerAddress address) {
    server = new MongoServer(address);
  }

  /** The rows of every measures' table in the store, also of one that this run does not make. */
  public void measures(Instant from, Instant until) {
    server.write(() -> server.catalog().tables().forEach(table -> rows(table, from, until)));
  }

  /** Both days are included. */
  public void counts(LocalDate first, LocalDate last) {
    Bson days = and(gte("day", first.toString()), lte("day", last.toString()));
    server.write(() -> server.collection(Documents.COUNTS).deleteMany(days));
  }

  /** Leaves other writers' documents, and other counters' fields in ours. */
  public void mirror(Mirror mirror, Instant from, Instant until) {
    MongoCollection<Document> collection = server.collection(mirror.collection());
    server.write(
        () -> {
          List<WriteModel<Document>> removals = new ArrayList<>();
          for (Document document : collection.find(between(Mirror.TIME, from, until))) {
            Object id = document.get(ID);
            if (Mirror.id(document.getDate(Mirror.TIME).toInstant()).equals(id)) {
              document.keySet().removeAll(List.of(ID, Mirror.TIME, mirror.field()));
              removals.add(
                  document.isEmpty()
                      ? new DeleteOneModel<>(eq(id))
                      : new UpdateOneModel<>(eq(id), Updates.unset(mirror.field())));
            }
            if (removals.size() == StoreWriter.BATCH) {
              Revisions.send(collection, removals);
              removals.clear();
            }
          }
          Revisions.send(collection, removals);
        });
  }

  @Override
  public void close() {
    server.close();
  }

  private void rows(Table table, Instant from, Instant until) {
    String time = table.timeColumn();
    server
        .collection(table.name())
        .deleteMany(and(MongoReader.ANY_FIELD, between(time, from, until)));
    server
        .collection(Documents.WITHDRAWN)
        .deleteMany(and(eq("_id.table", table.name()), between("_id.row." + time, from, until)));
  }

  private static Bson between(String field, Instant from, Instant until) {
    return and(gte(field, from), lt(field, until));
  }
}
