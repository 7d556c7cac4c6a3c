package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.WriteModel;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.folder.LocalStorage;
import io.touchline.stores.folder.RejectedFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.bson.Document;

/** Makes MongoDB's rejected records of a season those that its folder has. */
public final class SeasonRejections {
  /** In a rejected record of a season: the id of the change that last found it in the folder. */
  static final String SEEN_BY = "season";

  private SeasonRejections() {}

  /** Those that other runs have stored stay. */
  public static void follow(ServerAddress address, Path root) throws IOException {
    String change = UUID.randomUUID().toString();
    try (MongoServer server = MongoServer.forErasing(address)) {
      IndexedCollections collections = new IndexedCollections(server);
      List<WriteModel<Document>> writes = new ArrayList<>();
      Runnable send =
          () -> {
            server.write(() -> Revisions.send(collections.of(Documents.REJECTED), writes));
            writes.clear();
          };
      for (String name : new LocalStorage(root).list(RejectedFiles.FOLDER)) {
        if (!name.endsWith(RejectedFiles.ENDING)) {
          continue;
        }
        try (BufferedReader lines = Files.newBufferedReader(root.resolve(name))) {
          long chars = 0;
          for (String line; (line = lines.readLine()) != null; ) {
            Document document = Documents.ofEnvelope(line).append(SEEN_BY, change);
            writes.add(
                new ReplaceOneModel<>(
                    eq(document.get(Documents.ID)), document, new ReplaceOptions().upsert(true)));
            chars += line.length();
            if (chars > Documents.MOST_BYTES || writes.size() == StoreWriter.BATCH) {
              send.run();
              chars = 0;
            }
          }
        }
        send.run();
      }
      server.write(
          () ->
              server
                  .collection(Documents.REJECTED)
                  .deleteMany(and(exists(SEEN_BY), ne(SEEN_BY, change))));
    }
  }
}
