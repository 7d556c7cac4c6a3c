package io.touchline.dashboard.api;

import io.touchline.stores.read.Filter;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parameters of one request. Each mistake is an IllegalArgumentException that names it. */
public final class RequestParameters {
  static final int DEFAULT_PAGE = 100;

  private static final Pattern BARE_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final Route route;
  private final Results results;
  private final Map<String, List<String>> given;

  RequestParameters(Route route, Map<String, List<String>> given, Results results) {
    this.results = results;
    this.route = route;
    this.given = given;
    given.forEach(
        (name, values) -> {
          if (!route.parameters().contains(name)) {
            throw new IllegalArgumentException(
                route.name() + " has no parameter " + name + "; it takes " + route.parameters());
          } else if (values.size() != 1) {
            throw new IllegalArgumentException("give " + name + " one value, in UTF-8");
          }
        });
  }

  /** The same with another value for one. */
  RequestParameters with(String name, String value) {
    Map<String, List<String>> changed = new HashMap<>(given);
    changed.put(name, List.of(value));
    return new RequestParameters(route, changed, results);
  }

  boolean wantCsv() {
    String format = Objects.requireNonNullElse(optional("format"), "json");
    if (!format.matches("(?i)json|csv")) {
      throw new IllegalArgumentException("format=" + format + " is neither json nor csv");
    }
    return format.equalsIgnoreCase("csv");
  }

  @Nullable String optional(String name) {
    List<String> values = given.get(name);
    return values == null || values.get(0).isBlank() ? null : values.get(0).strip();
  }

  /** With the spaces around it; empty if it is not given. */
  String asTyped(String name) {
    return given.getOrDefault(name, List.of("")).get(0);
  }

  String required(String name) {
    String value = optional(name);
    if (value == null) {
      throw new IllegalArgumentException(route.name() + " needs the parameter " + name);
    }
    return value;
  }

  Optional<LocalDate> day() {
    return optional("day") == null ? Optional.empty() : Optional.of(day("day"));
  }

  LocalDate day(String name) {
    return parse(name, LocalDate::parse, "a day such as 2025-03-15");
  }

  @Nullable Integer days() {
    String days = optional("days");
    if (days != null && !days.matches("[1-9][0-9]{0,3}")) {
      throw new IllegalArgumentException("give days from 1 to 9999, not " + days);
    }
    return days == null ? null : Integer.valueOf(days);
  }

  /** The value of {@code from} or {@code to}. A bare day is taken whole, in the results' zone. */
  Instant time(String name) {
    if (isBareDay(name)) {
      boolean end = name.equals("to");
      ZoneId zone = results.healthOf(route.name()).zone();
      Instant midnight = day(name).plusDays(end ? 1 : 0).atStartOfDay(zone).toInstant();
      // A count is of the calls before its time, so the one at midnight closes the day before.
      return midnight.plusMillis((end ? -1 : 0) + (route.name().equals("counts") ? 1 : 0));
    }
    // A plus sign that was not escaped arrives as a space.
    return parse(
        name,
        text -> OffsetDateTime.parse(text.replace(' ', '+')).toInstant(),
        "a time with its offset, such as 2025-03-15T15:00:00Z, or a day");
  }

  @Nullable Instant optionalTime(String name) {
    return optional(name) == null ? null : time(name);
  }

  Filter filter() {
    return new Filter(
        optional("field"),
        optional("tag"),
        optionalTime("from"),
        optionalTime("to"),
        optional("player"));
  }

  Paging paging() {
    return paging(DEFAULT_PAGE);
  }

  Paging paging(int usualLimit) {
    String limit = optional("limit");
    if (limit != null && !limit.matches("[0-9]{1,9}")) {
      throw new IllegalArgumentException("limit=" + limit + " is not from 1 to " + Paging.MOST);
    }
    return new Paging(optional("cursor"), limit == null ? usualLimit : Integer.parseInt(limit));
  }

  void checkRange(Instant from, Instant to, Duration longest, String inWords) {
    if (to.isBefore(from)) {
      throw new IllegalArgumentException("the range ends at " + to + ", before its start " + from);
    } else if (length(from, to).compareTo(longest) > 0) {
      throw new IllegalArgumentException(
          "a range of " + route.name() + " is " + inWords + " at most; ask for it in parts");
    }
  }

  /** Bare days count for 24 hours each, also when the clocks change. */
  private Duration length(Instant from, Instant to) {
    return isBareDay("from") && isBareDay("to")
        ? Duration.ofDays(ChronoUnit.DAYS.between(day("from"), day("to")) + 1)
        : Duration.between(from, to);
  }

  private boolean isBareDay(String name) {
    return BARE_DAY.matcher(Objects.toString(optional(name), "")).matches();
  }

  private <T> T parse(String name, Function<String, T> parser, String expected) {
    String text = required(name);
    String mistake = name + "=" + text + " is not " + expected;
    // Years of more than four digits carry a sign, and would overflow a store's milliseconds.
    if (!Character.isDigit(text.charAt(0))) {
      throw new IllegalArgumentException(mistake);
    }
    try {
      return parser.apply(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(mistake, e);
    }
  }
}
