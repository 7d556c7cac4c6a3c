package io.touchline.stores.people;

import java.io.Closeable;
import java.io.IOException;

/** Where a place keeps its forgotten people. A server that is down fails each call at once. */
public interface ForgottenList extends Closeable {
  /** Changes whenever the list does, and is cheap to ask for. Empty if there is no list. */
  String revision() throws IOException;

  Forgotten read() throws IOException;

  /** Adds a person, or takes the place of their entry. */
  void put(ForgottenPerson person) throws IOException;

  @Override
  default void close() throws IOException {}
}
