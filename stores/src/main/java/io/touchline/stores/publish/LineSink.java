package io.touchline.stores.publish;

import io.touchline.stores.csv.Line;
import java.io.IOException;

/** Takes lines, one after the other. */
@FunctionalInterface
interface LineSink {
  void accept(Line line) throws IOException;
}
