package io.touchline.ranking;

import io.touchline.events.BufferingFn;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Search;
import io.touchline.intake.StreamName;
import io.touchline.time.LocalDays;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * The distinct users of each query in the seven days that end on the newest day with searches, from
 * which queries are suggested. A day that has not begun is passed over, as that of a wrong clock.
 *
 * <p>This transform is for a replay, and gives that one week. A live run counts weeks in the steps
 * of {@link HotSearches#scoresWithWeeks}, and gives that of each day as it gets its first search.
 * Both give {@link Scores} under {@link #CITY}, which may be empty so that their day is known.
 */
@Internal
public final class SearchWeek extends PTransform<PCollection<EventBatch>, PCollection<Scores>> {
  public static final int DAYS = 7;

  /** Stands for a city in a week's scores; those of a day's searches have none. */
  public static final String CITY = "week";

  static final WindowBlocks LIVE_BLOCKS = new WindowBlocks(DAYS, DAYS, 256);

  /** As far as a live event may be ahead of its arrival. */
  private static final long AHEAD_MILLIS = 3_600_000;

  private final ZoneId zone;
  private final int minUsers;
  private final int today;

  public SearchWeek(ZoneId zone, int minUsers) {
    this.zone = zone;
    this.minUsers = minUsers;
    today = today(new LocalDays(zone));
  }

  /** The last day on which a week may end now, counted from 1970. */
  public static int today(LocalDays days) {
    return days.dayOf(System.currentTimeMillis() + AHEAD_MILLIS);
  }

  @Override
  public PCollection<Scores> expand(PCollection<EventBatch> batches) {
    // Views and calls need not wait with the searches until the last day is known.
    PCollection<byte[]> searches =
        batches.apply(
            "Searches",
            MapElements.into(TypeDescriptor.of(byte[].class)).via(EventBatch::packedSearches));
    PCollectionView<List<Integer>> lastDays =
        searches.apply("LastDays", ParDo.of(new LastDayFn())).apply("AllLastDays", View.asList());
    PCollection<EventBatch> week =
        searches.apply("Week", ParDo.of(new WeekFn(lastDays)).withSideInputs(lastDays));
    return new CountUsers(StreamName.SEARCHES, zone, 1, MaxAge.DEFAULT, null, false)
        .of(week)
        .apply("Common", MapElements.into(TypeDescriptor.of(Scores.class)).via(this::common));
  }

  private Scores common(Scores all) {
    Scores kept = all.only(minUsers);
    return new Scores(CITY, all.day(), kept.names(), kept.users());
  }

  /** Gives each bundle's newest day up to today. */
  final class LastDayFn extends BufferingFn<byte[], Integer> {
    private final LocalDays days = new LocalDays(zone);
    private int last;

    LastDayFn() {
      super(false);
    }

    @Override
    protected boolean add(byte[] searches, MultiOutputReceiver sideOutputs) {
      for (Search search : EventBatch.readSearches(searches)) {
        int day = days.dayOf(search.timeMillis());
        last = day <= today ? Math.max(last, day) : last;
      }
      return false;
    }

    @Override
    protected void flush(Consumer<Integer> out) {
      if (last > 0) {
        out.accept(last);
      }
      last = 0;
    }
  }

  /** Moves the week's searches to its last day, whose users are then those of the week. */
  final class WeekFn extends DoFn<byte[], EventBatch> {
    private final LocalDays days = new LocalDays(zone);
    private final PCollectionView<List<Integer>> lastDays;
    private int last;

    WeekFn(PCollectionView<List<Integer>> lastDays) {
      this.lastDays = lastDays;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      if (last == 0) {
        last = context.sideInput(lastDays).stream().reduce(-1, Math::max);
      }
      long moved = days.startMillis(last);
      List<Search> week = new ArrayList<>();
      for (Search search : EventBatch.readSearches(context.element())) {
        int day = days.dayOf(search.timeMillis());
        if (day <= last && day > last - DAYS) {
          week.add(new Search(moved, search.userKey(), search.query(), search.clear()));
        }
      }
      if (!week.isEmpty()) {
        context.output(EventBatch.of(week));
      }
    }
  }
}
