package io.touchline.stores.mongo;

import static com.mongodb.client.model.Indexes.ascending;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.IndexOptions;
import io.touchline.stores.rows.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.bson.Document;

/** Gives out collections to write to, each with its indexes made before its first write. */
final class Indexing {
  /** Far longer than two revisions of a row can be in flight together. */
  private static final long WITHDRAWN_DAYS = 7;

  private final MongoServer server;
  private final Set<String> indexed = new HashSet<>();

  Indexing(MongoServer server) {
    this.server = server;
  }

  MongoCollection<Document> of(Table table) {
    return once(
        table.name(),
        rows -> {
          rows.createIndex(ascending(Documents.key(table)));
          rows.createIndex(ascending("field", table.timeColumn()));
        });
  }

  MongoCollection<Document> of(Maxima maxima) {
    return once(
        maxima.collection(),
        maxima.equals(Maxima.COUNTS)
            ? counts -> counts.createIndex(ascending("counter", "time"))
            : Indexing::indexMirror);
  }

  MongoCollection<Document> rejected() {
    return once(
        Documents.REJECTED,
        rejected -> rejected.createIndex(ascending("stream", "kind", Documents.ID)));
  }

  MongoCollection<Document> withdrawn() {
    IndexOptions expiring = new IndexOptions().expireAfter(WITHDRAWN_DAYS, TimeUnit.DAYS);
    return once(Documents.WITHDRAWN, marks -> marks.createIndex(ascending("at"), expiring));
  }

  /** The chart's own index, under whatever name or direction, is left as it is. */
  private static void indexMirror(MongoCollection<Document> mirror) {
    if (mirror.listIndexes().into(new ArrayList<>()).stream()
        .noneMatch(
            index -> index.get("key", Document.class).keySet().equals(Set.of(Mirror.TIME)))) {
      mirror.createIndex(ascending(Mirror.TIME), new IndexOptions().name(Mirror.INDEX));
    }
  }

  private MongoCollection<Document> once(String name, Consumer<MongoCollection<Document>> index) {
    MongoCollection<Document> collection = server.collection(name);
    if (!indexed.contains(name)) {
      index.accept(collection);
      indexed.add(name);
    }
    return collection;
  }
}
