package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.people.ForgottenPerson;
import java.util.ArrayList;
import java.util.UUID;
import org.bson.Document;

/** MongoDB's list of the forgotten: a collection of their entries, and of its own revision. */
public record MongoForgotten(MongoServer server) implements ForgottenList {
  private static final String REVISION = "revision";
  private static final String VALUE = "value";

  public MongoForgotten(ServerAddress address) {
    this(MongoServer.forWriting(address));
  }

  @Override
  public String revision() {
    return server.now(
        () -> {
          Document revision = entries().find(eq(REVISION)).first();
          return revision == null ? "" : revision.getString(VALUE);
        });
  }

  @Override
  public Forgotten read() {
    return Forgotten.parse(
        server.now(
            () ->
                entries()
                    .find(Filters.ne(Documents.ID, REVISION))
                    .map(entry -> entry.getString(VALUE))
                    .into(new ArrayList<String>())));
  }

  @Override
  public void put(ForgottenPerson person) {
    server.doNow(
        () -> {
          entries()
              .updateOne(
                  eq(person.hash()), Updates.set(VALUE, person.toJson()), MongoServer.UPSERT);
          entries()
              .updateOne(
                  eq(REVISION),
                  Updates.set(VALUE, UUID.randomUUID().toString()),
                  MongoServer.UPSERT);
        });
  }

  @Override
  public void close() {
    server.close();
  }

  private MongoCollection<Document> entries() {
    return server.collection(Documents.FORGOTTEN);
  }
}
