package io.touchline.stores.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.or;
import static io.touchline.stores.mongo.Documents.ID;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Updates;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.people.Mentions;
import io.touchline.stores.people.Place;
import io.touchline.stores.people.Wearers;
import io.touchline.stores.read.Filter;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.bson.Document;
import org.bson.conversions.Bson;

/** A person in MongoDB: rejected records, and a player's rows with their team's shape. */
@SuppressWarnings("JavaUtilDate") // The driver's type for a BSON date.
public final class MongoPlace implements Place {
  private final ServerAddress address;
  private final MongoServer server;

  public MongoPlace(ServerAddress address) {
    this.address = address;
    server = MongoServer.forErasing(address);
  }

  @Override
  public String name() {
    return address.server();
  }

  @Override
  public ForgottenList list() {
    return new MongoForgotten(server);
  }

  @Override
  public Optional<ZoneId> zone() {
    return server.read(Catalog::storedZone);
  }

  @Override
  public boolean mayBeLive() {
    return server.read(catalog -> catalog.get("settings:live").isPresent());
  }

  @Override
  public void show(Wearers wearers) {
    server.doNow(
        () -> {
          for (Table table : server.catalog().tables()) {
            if (List.of(Tables.SESSIONS, Tables.SECONDS).contains(table.name())) {
              Filter wanted = table.name().equals(Tables.SECONDS) ? wearers.filter() : Filter.ALL;
              for (Document row :
                  server.collection(table.name()).find(MongoReader.query(table, wanted))) {
                wearers.add(Documents.row(table, row, ZoneOffset.UTC));
              }
            }
          }
        });
  }

  @Override
  public void sweep(Erasure erasure) {
    server.doNow(
        () -> {
          Catalog catalog = server.catalog();
          erasure.sweepCatalog(server, catalog);
          sweepRejected(erasure);
          if (erasure.who().hasPlayers()) {
            for (Table table : catalog.tables()) {
              sweepRows(erasure, table);
              Forgotten.FREE_TEXT.stream()
                  .filter(column -> table.indexOf(column) >= 0)
                  .forEach(column -> sweepNames(erasure, table, column));
            }
            sweepWithdrawn(erasure);
            sweepTallies(erasure);
          }
        });
  }

  @Override
  public void close() {
    server.close();
  }

  private void sweepRejected(Erasure erasure) {
    MongoCollection<Document> rejected = server.collection(Documents.REJECTED);
    for (Document record : rejected.find().batchSize(StoreWriter.BATCH)) {
      record.computeIfPresent("arrival", (name, time) -> ((Date) time).toInstant().toString());
      Object id = record.remove(ID);
      record.remove(SeasonRejections.SEEN_BY);
      String envelope = StoredJson.write(record);
      erasure.remove(
          Erasure.REJECTED,
          envelope.equals(erasure.envelopes().without(envelope)) ? 0 : 1,
          () -> rejected.deleteOne(eq(id)));
    }
  }

  private void sweepRows(Erasure erasure, Table table) {
    if (table.indexOf("tag") < 0) {
      return;
    }
    Forgotten who = erasure.who();
    MongoCollection<Document> rows = server.collection(table.name());
    Bson candidates =
        or(
            in("player", distinct(rows, "player", who::hasPlayer)),
            in("tag", distinct(rows, "tag", who::hasWorn)));
    List<Document> batch = new ArrayList<>();
    for (Document row :
        rows.find(candidates)
            .projection(
                Projections.include("field", "tag", table.timeColumn(), "player", "team", "x_m"))) {
      if (who.hasRow(Documents.row(table, row, ZoneOffset.UTC))) {
        batch.add(row);
      }
      if (batch.size() == StoreWriter.BATCH) {
        remove(erasure, table, batch);
      }
    }
    remove(erasure, table, batch);
  }

  /**
   * The team's shape goes first, since only the player's seconds say which rows of it are meant.
   */
  private void remove(Erasure erasure, Table table, List<Document> batch) {
    if (table.name().equals(Tables.SECONDS)) {
      MongoCollection<Document> shapes = server.collection(Tables.TEAM_SECONDS);
      Bson theirs =
          in(
              ID,
              batch.stream()
                  .filter(second -> second.containsKey("team") && second.containsKey("x_m"))
                  .map(
                      second ->
                          new Document("field", second.get("field"))
                              .append("team", second.get("team"))
                              .append("time", second.get("time")))
                  .toList());
      erasure.remove(
          Erasure.rowsOf(Tables.TEAM_SECONDS),
          shapes.countDocuments(theirs),
          () -> shapes.deleteMany(theirs));
    }
    Bson ids = in(ID, batch.stream().map(row -> row.get(ID)).toList());
    erasure.remove(
        Erasure.rowsOf(table.name()),
        batch.size(),
        () -> server.collection(table.name()).deleteMany(ids));
    batch.clear();
  }

  /** A period's name is part of its row's id, so such a row is stored anew before the old goes. */
  private void sweepNames(Erasure erasure, Table table, String column) {
    Mentions names = erasure.who().players();
    MongoCollection<Document> rows = server.collection(table.name());
    for (Document row :
        rows.find(in(column, distinct(rows, column, names::areIn))).into(new ArrayList<>())) {
      Document oldId = row.get(ID, Document.class);
      Document id = new Document(oldId);
      String hidden = names.hideIn(row.getString(column));
      id.replace(column, hidden);
      boolean stays = !erasure.who().hasRow(Documents.row(table, row, ZoneOffset.UTC));
      erasure.remove(
          Erasure.NAMES,
          stays ? 1 : 0,
          () -> {
            rows.replaceOne(
                eq(id),
                row.append(ID, id).append(column, hidden),
                new ReplaceOptions().upsert(true));
            if (!id.equals(oldId)) {
              rows.deleteOne(eq(oldId));
            }
          });
    }
  }

  /** Such a note has a row's key, and a tag or a period may be named for its player. */
  private void sweepWithdrawn(Erasure erasure) {
    MongoCollection<Document> notes = server.collection(Documents.WITHDRAWN);
    for (Document note : notes.find()) {
      Document key = note.get(ID, Document.class).get("row", Document.class);
      boolean theirs =
          erasure.who().players().areIn(key.get("period", ""))
              || (key.get(key.containsKey("time") ? "time" : "start") instanceof Date time
                  && erasure.who().hasFrame(key.get("tag", ""), time.getTime(), null));
      erasure.remove(
          "notes of withdrawn rows", theirs ? 1 : 0, () -> notes.deleteOne(eq(note.get(ID))));
    }
  }

  private void sweepTallies(Erasure erasure) {
    for (RunTally tally : server.tallies()) {
      List<String> hidden = erasure.who().hideIn(tally).notices();
      erasure.remove(
          Erasure.SETTINGS,
          hidden.equals(tally.notices()) ? 0 : 1,
          () ->
              server
                  .collection(Documents.TALLIES)
                  .updateOne(
                      and(eq(tally.name()), eq("notices", tally.notices())),
                      Updates.set("notices", hidden)));
    }
  }

  private static List<String> distinct(
      MongoCollection<Document> rows, String column, Predicate<String> wanted) {
    return rows.distinct(column, String.class).into(new ArrayList<>()).stream()
        .filter(wanted)
        .toList();
  }
}
