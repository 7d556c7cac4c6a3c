package io.touchline.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** Repeated measurements of one thing. */
final class Sample {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  Sample map(DoubleUnaryOperator change) {
    Sample changed = new Sample();
    values.forEach(value -> changed.add(change.applyAsDouble(value)));
    return changed;
  }

  int size() {
    return values.size();
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((size() - 1) / 2) + sorted.get(size() / 2)) / 2;
  }

  /** The least value that this share of all does not exceed. */
  double quantile(double share) {
    return values.stream().sorted().toList().get(Math.max(0, (int) Math.ceil(share * size()) - 1));
  }

  /** The median, with the least and the greatest if there are several. */
  String print(String number) {
    String format = size() == 1 ? number : number + " (" + number + "–" + number + ")";
    return String.format(Locale.ROOT, format, median(), quantile(0), quantile(1));
  }
}
