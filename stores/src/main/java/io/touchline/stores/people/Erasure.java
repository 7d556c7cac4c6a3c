package io.touchline.stores.people;

import io.touchline.stores.access.StoreServer;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoredJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a place for one person, and what it has found.
 *
 * @param given the user's key, or the player's name
 * @param envelopes sifts archived and rejected records
 * @param found how many, by what they are
 */
public record Erasure(
    Forgotten who, String given, Envelopes envelopes, boolean dry, Map<String, Long> found) {
  public static final String SETTINGS = "notices and settings";
  public static final String REJECTED = "rejected records";
  public static final String NAMES = "names of periods and sessions";

  /** Takes a person out of envelopes. */
  public interface Envelopes {
    /** The same line if they are not in it, and null if nothing else is. */
    @Nullable String without(String line);

    /** Copies a file of them, and returns how many records it has removed or changed. */
    long copy(InputStream envelopes, OutputStream out) throws IOException;
  }

  public void count(String what, long number) {
    if (number > 0) {
      found.merge(what, number, Long::sum);
    }
  }

  public static String rowsOf(String table) {
    return "rows of " + table;
  }

  /** Counts a trace, and removes it unless this pass is dry. */
  public void remove(String what, long number, Runnable removal) {
    count(what, number);
    if (number > 0 && !dry) {
      removal.run();
    }
  }

  /** Takes the person out of the settings in a server's catalog. */
  public void sweepCatalog(StoreServer server, Catalog catalog) {
    for (String entry : List.of("settings:live", "settings:replay")) {
      Map<String, Object> settings = catalog.get(entry).map(StoredJson::fields).orElse(Map.of());
      Map<String, Object> others = who.hideIn(settings);
      remove(
          SETTINGS,
          others.equals(settings) ? 0 : 1,
          () -> server.writeCatalog(Catalog.BARE.with(entry, StoredJson.write(others))));
    }
  }
}
