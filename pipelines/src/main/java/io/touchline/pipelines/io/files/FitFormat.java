package io.touchline.pipelines.io.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.garmin.fit.DateTime;
import com.garmin.fit.Decode;
import com.garmin.fit.File;
import com.garmin.fit.FileIdMesg;
import com.garmin.fit.Mesg;
import com.garmin.fit.MesgListener;
import com.garmin.fit.MesgNum;
import com.garmin.fit.RecordMesg;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.io.files.TrackPoints.Reading;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Garmin's binary format, in which most watches record. Each record message is a frame. */
record FitFormat() implements Format {
  private static final double DEGREES_IN_A_SEMICIRCLE = 180.0 / (1L << 31);

  static @Nullable Format recognise(FileStart start) {
    String header = new String(start.bytes, 0, Math.min(start.bytes.length, 12), ISO_8859_1);
    if (start.stream != StreamName.FRAMES || !header.matches("(?s)[\\x0C\\x0E].{7}\\.FIT")) {
      return null;
    }
    requireDecoder(start.file);
    return new FitFormat();
  }

  /** The package and the job jar come without it, since its licence forbids passing it on. */
  private static void requireDecoder(StoredFile file) {
    if (FitFormat.class.getResource("/com/garmin/fit/Decode.class") == null) {
      throw new IllegalArgumentException(
          file.name()
              + " is a FIT file, whose decoder Garmin does not let Touchline pass on. Put"
              + " fit-21.176.0.jar (com.garmin:fit on Maven Central) into the package's lib/, and on"
              + " a cluster into Flink's lib/ too; or export the recording as TCX");
    }
  }

  @Override
  public String label() {
    return "FIT";
  }

  @Override
  public Records read(FileRange range, InputStream bytes) {
    requireDecoder(range.file()); // A worker may lack it.
    return new FitPoints(range.file(), bytes);
  }

  private static final class FitPoints extends TrackPoints implements MesgListener {
    private final Decode decoder = new Decode();
    private final Queue<Map<Reading, String>> decoded = new ArrayDeque<>();
    private final PushbackInputStream bytes;
    private boolean planned;
    private boolean ended;

    FitPoints(StoredFile file, InputStream stored) {
      super(file);
      // Given a byte at a time, the decoder takes none past the end of a file, where another may
      // be chained.
      bytes =
          new PushbackInputStream(new BufferedInputStream(stored)) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
              return super.read(target, offset, Math.min(length, 1));
            }
          };
      decoder.addListener(this);
    }

    @Override
    @Nullable Map<Reading, String> nextPoint() throws IOException {
      while (decoded.isEmpty() && !ended) {
        try {
          if (decoder.read(bytes)) {
            decoder.nextFile();
            ended = !hasChainedFile();
          }
        } catch (RuntimeException e) {
          throw e.getCause() instanceof IOException named
              ? named
              : damaged(String.valueOf(e.getMessage()));
        }
      }
      return decoded.poll();
    }

    @Override
    public void onMesg(Mesg message) {
      if (message.getNum() == MesgNum.FILE_ID) {
        planned = new FileIdMesg(message).getType() == File.COURSE;
      } else if (message.getNum() == MesgNum.RECORD && !planned) {
        decoded.add(point(new RecordMesg(message)));
        decoder.pause();
      }
    }

    private boolean hasChainedFile() throws IOException {
      int next = bytes.read();
      while (next == 0) {
        next = bytes.read(); // Some devices pad their files.
      }
      if (next > 0) {
        bytes.unread(next);
      }
      return next > 0;
    }

    private static Map<Reading, String> point(RecordMesg record) {
      Map<Reading, String> point = new EnumMap<>(Reading.class);
      DateTime time = record.getTimestamp();
      // A smaller value counts from when the device was switched on, and is no date.
      if (time != null && time.getTimestamp() >= DateTime.MIN) {
        point.put(Reading.TIME, time.getDate().toInstant().toString());
      }
      if (record.getPositionLat() != null && record.getPositionLong() != null) {
        put(point, Reading.LATITUDE, record.getPositionLat() * DEGREES_IN_A_SEMICIRCLE);
        put(point, Reading.LONGITUDE, record.getPositionLong() * DEGREES_IN_A_SEMICIRCLE);
      }
      put(point, Reading.SPEED, record.getEnhancedSpeed()); // The decoder widens `speed` to it.
      put(point, Reading.ODOMETER, record.getDistance());
      put(point, Reading.HEART_RATE, record.getHeartRate());
      return point;
    }

    private static void put(Map<Reading, String> point, Reading reading, @Nullable Number value) {
      if (value != null) {
        point.put(reading, value.toString());
      }
    }
  }
}
