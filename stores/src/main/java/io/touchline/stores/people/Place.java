package io.touchline.stores.people;

import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Optional;

/** A folder or a server in which a person may be. Closing it closes its list. */
public interface Place extends Closeable {
  /** As the user knows it, with no password. */
  String name();

  ForgottenList list();

  /** That of its days, if it says. */
  Optional<ZoneId> zone() throws IOException;

  /** Tells what it knows of who wore which tag. */
  void show(Wearers wearers) throws IOException;

  /** Finds a person's traces and, unless the erasure is dry, removes them. It can be repeated. */
  void sweep(Erasure erasure) throws IOException;

  /** Whether a live run may be writing it. */
  boolean mayBeLive() throws IOException;
}
