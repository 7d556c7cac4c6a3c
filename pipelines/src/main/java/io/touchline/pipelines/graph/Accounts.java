package io.touchline.pipelines.graph;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Resend;
import io.touchline.intake.Notice;
import io.touchline.intake.Outcome;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.wiring.Inputs;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Where the refusals, tallies and notices of all stages meet, to be summed into an account for each
 * stream. Live, the sums are checkpointed state, so they are exact after a crash, as Beam's
 * counters are not.
 */
public final class Accounts {
  private static final Duration REPORT_DELAY = Duration.millis(500);

  /**
   * Fires once a minute. The tallies that the stores then get show that a job with no input is
   * alive: the trigger is asked only while the watermarks of all sources move.
   */
  public static final Resend.Trigger HEARTBEAT =
      () -> Long.toString(System.currentTimeMillis() / 60_000);

  private final List<PCollection<Rejected>> rejected = new ArrayList<>();
  private final List<PCollection<Tally>> tallies = new ArrayList<>();
  private final List<PCollection<Notice>> notices = new ArrayList<>();

  /** Takes in a stage's side outputs, and returns its values. */
  public <T> PCollection<T> add(Outcome<T> outcome) {
    add(outcome.rejected(), outcome.tallies());
    notices.addAll(outcome.notices());
    return outcome.values();
  }

  public void add(PCollection<Rejected> refusals, PCollection<Tally> shares) {
    rejected.add(refusals);
    tallies.add(shares);
  }

  public void addNotices(PCollection<Notice> more) {
    notices.add(more);
  }

  public List<PCollection<Tally>> tallies() {
    return tallies;
  }

  public List<PCollection<Notice>> notices() {
    return notices;
  }

  public PCollection<Rejected> rejected() {
    return PCollectionList.of(rejected).apply("AllRejected", Flatten.pCollections());
  }

  /** Each stream's account: live, soon after each change; in a replay, once at the end. */
  public PCollection<Account> summed() {
    return summed(Resend.Trigger.atEachStart());
  }

  /** Live, the accounts also come when the trigger fires. */
  public PCollection<Account> summed(Resend.Trigger resend) {
    var parts = PCollectionList.of(sumBundles("Tallies/tallies", tallies, Accounts::ofShare));
    parts = parts.and(sumBundles("Tallies/reasons", rejected, (one, at) -> Account.of(one)));
    if (!notices.isEmpty()) {
      parts = parts.and(sumBundles("Tallies/notices", notices, (one, at) -> Account.of(one)));
    }
    PCollection<KV<String, Account>> all = parts.apply("Tallies/both", Flatten.pCollections());
    return Inputs.isLive(all)
        ? all.apply("Tallies/sum", ParDo.of(new SumLive(resend)))
        : all.apply("Tallies/sumReplay", Combine.<String, Account>perKey(Account::plus))
            .apply("Tallies/totals", Values.create());
  }

  /** Only a parser's share is stamped with an arrival; a later stage's may come from a timer. */
  private static Account ofShare(Tally share, Instant time) {
    return new Account(share, share.read() > 0 ? Math.max(0, time.getMillis()) : 0, List.of());
  }

  private static <T> PCollection<KV<String, Account>> sumBundles(
      String name,
      List<PCollection<T>> parts,
      SerializableBiFunction<T, Instant, Account> account) {
    return PCollectionList.of(parts)
        .apply(name, Flatten.pCollections())
        .apply(name + "OfBundle", ParDo.of(new SumBundle<>(account)))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), RecordCoder.of(Account.class)));
  }

  private static final class SumBundle<T> extends DoFn<T, KV<String, Account>> {

    private final SerializableBiFunction<T, Instant, Account> account;
    private transient Map<StreamName, Account> sums;
    private transient Instant newest;

    SumBundle(SerializableBiFunction<T, Instant, Account> account) {
      this.account = account;
    }

    @StartBundle
    public void start() {
      sums = new EnumMap<>(StreamName.class);
      newest = BoundedWindow.TIMESTAMP_MIN_VALUE;
    }

    @ProcessElement
    public void process(@Element T part, @Timestamp Instant time) {
      Account one = account.apply(part, time);
      sums.merge(one.tally().stream(), one, Account::plus);
      newest = time.isAfter(newest) ? time : newest;
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      sums.forEach(
          (stream, sum) ->
              context.output(KV.of(stream.label(), sum), newest, GlobalWindow.INSTANCE));
    }
  }

  static final class SumLive extends DoFn<KV<String, Account>, Account> {

    @StateId("total")
    final StateSpec<ValueState<Account>> totalSpec =
        StateSpecs.value(RecordCoder.of(Account.class));

    @StateId("due")
    final StateSpec<ValueState<Boolean>> dueSpec = StateSpecs.value(BooleanCoder.of());

    /** The trigger's, when it was last asked. */
    @StateId("token")
    final StateSpec<ValueState<String>> tokenSpec = StateSpecs.value(StringUtf8Coder.of());

    @TimerId("report")
    final TimerSpec reportSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    @TimerId("check")
    final TimerSpec checkSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    private final Resend.Trigger resend;

    SumLive(Resend.Trigger resend) {
      this.resend = resend;
    }

    @ProcessElement
    public void process(
        @Element KV<String, Account> sum,
        @StateId("total") ValueState<Account> total,
        @StateId("due") ValueState<Boolean> due,
        @StateId("token") ValueState<String> token,
        @TimerId("report") Timer report,
        @TimerId("check") Timer check,
        @Timestamp Instant arrival) {
      Account before = total.read();
      Account after = before == null ? sum.getValue() : before.plus(sum.getValue());
      total.write(after.changedAt(System.currentTimeMillis()));
      if (due.read() == null) {
        due.write(true);
        report.offset(REPORT_DELAY).setRelative();
        if (token.read() == null) {
          token.write(resend.token());
          Resend.checkLater(check, arrival);
        }
      }
    }

    @OnTimer("check")
    public void check(
        @Timestamp Instant time,
        @StateId("total") ValueState<Account> total,
        @StateId("token") ValueState<String> token,
        @TimerId("check") Timer check,
        OutputReceiver<Account> out) {
      Resend.checkLater(check, time);
      String now = resend.token();
      if (!now.equals(token.read())) {
        token.write(now);
        out.output(total.read());
      }
    }

    @OnTimer("report")
    public void report(
        @StateId("total") ValueState<Account> total,
        @StateId("due") ValueState<Boolean> due,
        OutputReceiver<Account> out) {
      due.clear();
      out.output(total.read());
    }
  }
}
