package io.touchline.pipelines.io.writing;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.LiveState;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoredJson;
import java.util.List;
import java.util.Optional;

/**
 * A store's catalog says of each stream which live state its figures come from. Another state has
 * not seen the same records, and would put less in place of more. Streams are claimed one by one,
 * since separate runs may share a store.
 *
 * <p>A store of format 1 names no state, so it takes any that is not empty.
 */
final class StreamClaims {
  private static final String ENTRY = "state:";

  /** Holds the id of the last state that began with {@code --backfill}. */
  private static final String BACKFILLED = "backfilled";

  /** As the catalog holds it. */
  record Claim(String id, String place) {}

  private StreamClaims() {}

  static Catalog addTo(Catalog catalog, List<StreamName> streams, LiveState state) {
    for (StreamName stream : streams) {
      catalog =
          catalog.with(
              ENTRY + stream.label(), StoredJson.write(new Claim(state.id(), state.place())));
    }
    return catalog;
  }

  static Catalog withPast(Catalog catalog, LiveState state) {
    return catalog.with(BACKFILLED, state.id());
  }

  /**
   * Those of a run's streams that its state is known to have nothing of: all, if it is empty, and
   * otherwise those that it did not claim when it last wrote the store.
   */
  static List<StreamName> begunBy(LiveState state, Catalog catalog, List<StreamName> streams) {
    List<StreamName> own =
        streams.stream()
            .filter(
                stream ->
                    claim(catalog, stream).filter(one -> one.id().equals(state.id())).isPresent())
            .toList();
    return state.empty()
        ? streams
        : streams.stream().filter(one -> !own.isEmpty() && !own.contains(one)).toList();
  }

  private static Optional<Claim> claim(Catalog catalog, StreamName stream) {
    return catalog.get(ENTRY + stream.label()).map(json -> StoredJson.read(json, Claim.class));
  }

  /**
   * Refuses a state other than the one that a stream was last written from.
   *
   * @param written the streams of this run of which the store has a live run's figures
   */
  static void require(LiveState state, String server, Catalog catalog, List<StreamName> written) {
    if (state.empty() && catalog.get(BACKFILLED).equals(Optional.of(state.id()))) {
      throw new IllegalArgumentException(
          "The state in %s ended before a checkpoint held any of its past; give --backfill again, or --startEmpty to go on without it"
              .formatted(state.place()));
    }
    for (StreamName stream : written) {
      Optional<Claim> claim = claim(catalog, stream);
      // Format 1 claimed nothing, so any state that has a checkpoint may be the one that wrote it.
      if (claim.map(last -> last.id().equals(state.id())).orElse(!state.empty())) {
        continue;
      }
      String last =
          claim
              .map(one -> "whose state was last in " + one.place())
              .orElse("which did not record its state's folder (no store of format 1 knows it)");
      throw new IllegalArgumentException(
          state.empty()
              ? "%s holds %s from a live run %s. This start has no state, and would put less in place of more; give that state as --stateDir (on a cluster, --savepointPath), --backfill=PATH to give this one its past, or --startEmpty to begin again on purpose"
                  .formatted(server, stream.label(), last)
              : "%s holds %s from another live run %s. The state in %s has not seen them; give that run's state or another store, or --takeOver to write over them on purpose"
                  .formatted(server, stream.label(), last, state.place()));
    }
  }
}
