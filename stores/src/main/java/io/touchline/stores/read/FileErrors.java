package io.touchline.stores.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Words for the file system's exceptions, several of which give only a path as their message. */
public final class FileErrors {
  private FileErrors() {}

  public static UncheckedIOException unchecked(IOException e) {
    return new UncheckedIOException(reason(e), e);
  }

  /** For a failed write of what does not fit in memory. It has no cause, which would hide it. */
  public static IOException cannotSpill(Path folder, IOException e) {
    boolean temporary = folder.equals(Path.of(System.getProperty("java.io.tmpdir")));
    return new IOException(
        "cannot write a temporary file in %s: %s; make room there%s"
            .formatted(
                folder, reason(e), temporary ? ", or set java.io.tmpdir to another folder" : ""));
  }

  /** The message of a failure, or of its cause if it only wraps that. */
  public static String reason(Throwable e) {
    Throwable cause = e.getCause();
    String message = Objects.requireNonNullElse(e.getMessage(), e.toString());
    if (cause != null && (e.getMessage() == null || message.equals(cause.toString()))) {
      return reason(cause);
    } else if (e instanceof AccessDeniedException) {
      return "no permission for " + message;
    } else if (e instanceof NoSuchFileException) {
      return message + " is missing";
    } else if (e instanceof FileAlreadyExistsException) {
      return message + " is in the way";
    }
    return e instanceof FileSystemException file && file.getReason() == null
        ? e.toString()
        : message;
  }
}
