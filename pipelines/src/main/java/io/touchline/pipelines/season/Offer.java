package io.touchline.pipelines.season;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.io.files.StoredFile;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A file that is given to a season, with the options that it is to be read by. */
record Offer(StreamName stream, StoredFile file, String digest, Map<String, String> reading) {
  /** The same offer if it has nobody who is forgotten, and empty if it has nothing else. */
  Optional<Offer> sifted(SeasonSieve sieve, boolean kept) throws IOException {
    StoredFile rest = sieve.without(stream, file, digest, reading, kept).orElse(null);
    return rest == null || rest.equals(file)
        ? Optional.ofNullable(rest).map(same -> this)
        : Optional.of(
            new Offer(stream, rest, Digests.of(rest, OutputStream.nullOutputStream()), reading));
  }

  /**
   * Today's {@code --frameStart} is not meant for yesterday's file that lies in the same folder.
   */
  static void requireNoCorrectionAmongNew(
      List<Offer> offers, Collection<SeasonRecording> recordings) {
    if (offers.stream().allMatch(offer -> offer.among(recordings).isPresent())) {
      return;
    }
    for (Offer offer : offers) {
      offer
          .among(recordings)
          .map(SeasonRecording::options)
          .orElse(Map.of())
          .forEach(
              (name, value) -> {
                if (!value.isEmpty() && !value.equals(offer.reading.getOrDefault(name, value))) {
                  throw new IllegalArgumentException(
                      "%s was added with --%s=%s, and now comes among new files with another value; give the new files alone or, to correct it, give it alone"
                          .formatted(offer.file.name(), name, value));
                }
              });
    }
  }

  Optional<SeasonRecording> among(Collection<SeasonRecording> recordings) {
    return recordings.stream()
        .filter(one -> one.digest().equals(digest))
        .filter(one -> one.stream().equals(stream.label()))
        .filter(one -> !one.tagFromName() || hasNameOf(one))
        .findFirst();
  }

  /** The season's own copy may have a plainer name. */
  private boolean hasNameOf(SeasonRecording recording) {
    return Stream.of(recording.origin(), recording.file())
        .anyMatch(name -> StoredFile.stemOf(name).equals(file.stem()));
  }
}
