package io.touchline.pipelines.season;

import io.touchline.pipelines.io.files.FilePart;
import io.touchline.pipelines.io.files.StoredFile;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** How a file stands to a recording of its name, as a log or an archive does from day to day. */
enum Growth {
  /** The file has all of the recording, and more. */
  LONGER,
  /** The recording has all of the file, and more. */
  SHORTER,
  UNRELATED;

  private static final int BUFFER_BYTES = 1 << 13;

  /** An archive's file gets a 0 before its id each time that someone is taken out of it. */
  private static String asWritten(String stem) {
    return stem.replaceFirst("(?<=\\d{8}T\\d{6}Z_)0+", "");
  }

  /** Compares a file with a recording whose content is not the same. */
  static Growth between(SeasonRecording recording, Path season, StoredFile file)
      throws IOException {
    if (FilePart.named(recording.origin())
        .filter(part -> part.file().equals(file.name()))
        .isPresent()) {
      return LONGER;
    } else if (!asWritten(StoredFile.stemOf(recording.origin())).equals(asWritten(file.stem()))) {
      return UNRELATED;
    }
    Path copy = season.resolve(recording.file());
    if (!Files.exists(copy)) {
      return UNRELATED;
    }
    try (InputStream kept = new GZIPInputStream(Files.newInputStream(copy));
        InputStream given = file.bytes()) {
      while (true) {
        byte[] earlier = kept.readNBytes(BUFFER_BYTES);
        byte[] later = given.readNBytes(BUFFER_BYTES);
        int differs = Arrays.mismatch(earlier, later);
        if (differs >= 0 || earlier.length == 0) {
          return differs == earlier.length ? LONGER : differs == later.length ? SHORTER : UNRELATED;
        }
      }
    }
  }
}
