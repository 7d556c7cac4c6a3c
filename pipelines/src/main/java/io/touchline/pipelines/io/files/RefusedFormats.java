package io.touchline.pipelines.io.files;

import io.touchline.intake.StreamName;
import io.touchline.text.Bytes;
import io.touchline.text.Encoding;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Files that are known only to be refused: workbooks, zip files, text in another encoding than was
 * said, and frames as JSON or as an optical system writes them.
 */
final class RefusedFormats {
  private static final Pattern JSON = Pattern.compile("\\s*+(\\{\\s*+\"|\\[\\s*+[\\[{])");

  /** A line with all players of one instant (Tracab, EPTS, Stats Perform), or Metrica's header. */
  private static final Pattern OPTICAL =
      Pattern.compile(
          "\\s*+\\d++(;\\d++,\\d,\\d)?:[^\\s;:,]*+,[^\\s;]*+;|(.*+\\R){2}Period,Frame,Time \\[s\\],");

  private RefusedFormats() {}

  static @Nullable Format recognise(FileStart start) throws IOException {
    int wholeLines = FileStart.wholeLines(start.bytes);
    Encoding.requireText(start.file.name(), start.bytes, wholeLines, start.parsers.encoding());
    if (start.stream != StreamName.FRAMES) {
      return null;
    }
    String text = Bytes.text(start.lines(), 0, start.lines().length);
    if (OPTICAL.matcher(text).lookingAt()) {
      throw notRead(start, "an optical system's match format");
    } else if (JSON.matcher(text).lookingAt() && !LineFormat.FRAME_LINE.matcher(text).find()) {
      throw notRead(start, "JSON");
    }
    return null;
  }

  static IllegalArgumentException notRead(FileStart start, String format) {
    String instead =
        start.stream == StreamName.FRAMES
            ? "export it as CSV, FIT, TCX or GPX, or convert optical tracking with kloppy (docs/devices.md)"
            : "export it as CSV or JSON";
    return new IllegalArgumentException(
        "%s is %s, a format that --%s does not read; %s"
            .formatted(start.file.name(), format, start.stream.label(), instead));
  }
}
