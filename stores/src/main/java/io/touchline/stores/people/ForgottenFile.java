package io.touchline.stores.people;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.folder.LocalStorage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder's list: a hidden file with a line for each person. It has one writer at a time. */
public record ForgottenFile(Path folder) implements ForgottenList {
  public static final String NAME = ".forgotten.jsonl";

  @Override
  public String revision() {
    File file = folder.resolve(NAME).toFile();
    return file.exists() ? file.lastModified() + " " + file.length() : "";
  }

  @Override
  public Forgotten read() throws IOException {
    Path file = folder.resolve(NAME);
    try {
      return Files.exists(file) ? Forgotten.parse(Files.readAllLines(file)) : Forgotten.NONE;
    } catch (IllegalStateException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void put(ForgottenPerson person) throws IOException {
    String text = read().plus(Forgotten.of(List.of(person))).text();
    new LocalStorage(folder).replace(NAME, text.getBytes(UTF_8));
  }
}
