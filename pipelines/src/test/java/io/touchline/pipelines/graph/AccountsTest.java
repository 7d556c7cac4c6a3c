package io.touchline.pipelines.graph;

import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.intake.StreamName.VIEWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.intake.Gap;
import io.touchline.intake.Notice;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.stores.read.RunTally;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class AccountsTest {
  private static final Notice NOTICE = new Notice(VIEWS, "odd", "A view is odd.");

  @Test
  void aStepsNoticesJoinItsTallyOnceHoweverOftenTheyAreGiven() {
    Pipeline pipeline = Pipeline.create();
    Accounts accounts = new Accounts();
    accounts.add(
        SideOutputs.apply(
            "Step", pipeline.apply(Create.of(1, 2, 3)), new NoticeOdd(), VarIntCoder.of()));

    PAssert.that(accounts.summed())
        .containsInAnyOrder(new Account(new Tally(VIEWS, 3, 3, 0, 0, 0), 0, List.of(NOTICE)));
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aQuietRunSendsItsTallyAgainWithTheTimeOfItsLastChange() {
    Pipeline pipeline = Pipeline.create();
    Accounts accounts = new Accounts();
    TestStream<Integer> input =
        TestStream.create(VarIntCoder.of())
            .addElements(TimestampedValue.of(2, Instant.ofEpochMilli(500)))
            .advanceProcessingTime(Duration.standardSeconds(1))
            .advanceWatermarkTo(Instant.ofEpochMilli(60_000))
            .advanceWatermarkTo(Instant.ofEpochMilli(120_000))
            .advanceWatermarkToInfinity();
    accounts.add(
        SideOutputs.apply("Step", pipeline.apply(input), new NoticeOdd(), VarIntCoder.of()));

    PAssert.that(accounts.summed(() -> UUID.randomUUID().toString()))
        .satisfies(
            sent -> {
              Account first = sent.iterator().next();
              assertThat(sent).hasSizeGreaterThan(2).containsOnly(first);
              assertThat(first.changedMillis()).isPositive();
              return null;
            });
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aTallyThatIsSentAgainShowsThatTheRunIsAliveAndAddsNoLag() {
    long before = System.currentTimeMillis();
    var run =
        new RunSettings(
            true, ZoneOffset.UTC, Set.of(VIEWS), Map.of(), 1, RejectionLimit.of(null, true));
    RunTally tally = new Account(Tally.empty(VIEWS), 500, List.of()).changedAt(700).stored(run);

    assertThat(tally.lagMillis()).isEqualTo(200);
    assertThat(tally.progress().aliveMillis()).isGreaterThanOrEqualTo(before);
  }

  @Test
  void theSameNoticesAreKeptInAnyOrder() {
    List<Account> parts = new ArrayList<>();
    for (int i = 0; i < 3 * Account.MOST_NOTICES; i++) {
      parts.add(Account.of(new Notice(CALLS, "subject " + i / 2, "text " + i)));
    }
    Account inOrder = parts.stream().reduce(Account::plus).orElseThrow();
    Collections.shuffle(parts, new Random(1));

    assertThat(inOrder.notices()).hasSize(Account.MOST_NOTICES);
    assertThat(parts.stream().reduce(Account::plus)).contains(inOrder);
  }

  @Test
  void wrongClocksAndOtherNoticesDoNotCrowdEachOtherOut() {
    Account all = Account.of(Tally.empty(StreamName.FRAMES));
    for (int day = 0; day < 200; day++) {
      for (String words : List.of("On ", "Tag 7 has a wrong clock on ", "The period on ")) {
        all = all.plus(Account.of(new Notice(StreamName.FRAMES, words + day, words + day)));
      }
    }
    assertThat(all.notices())
        .hasSize(Account.MOST_NOTICES + 200)
        .filteredOn(notice -> notice.text().contains("wrong clock"))
        .hasSize(200);
  }

  @Test
  void ignoredRecordsDoNotThinOutTheRejectedOnes() {
    RejectionLimit half = RejectionLimit.of(null, false);
    Account fewViews = Account.of(new Tally(VIEWS, 700, 100, 0, 600, 0));
    Account ofNoKind = Account.of(new Tally(StreamName.APP_EVENTS, 300, 0, 0, 0, 300));

    assertThat(half.refusal(List.of(Account.of(new Tally(VIEWS, 1000, 10, 0, 600, 390)))))
        .hasValueSatisfying(why -> assertThat(why).startsWith("390 of 400 views"));
    assertThat(half.refusal(List.of(fewViews, ofNoKind)))
        .hasValueSatisfying(why -> assertThat(why).startsWith("300 of 400 appEvents"));
    assertThat(half.refusal(List.of(Account.of(new Tally(VIEWS, 9, 0, 0, 9, 0))))).isEmpty();
  }

  static final class NoticeOdd extends DoFn<Integer, Integer> {
    @ProcessElement
    public void process(ProcessContext context) {
      context.output(SideOutputs.TALLIES, new Tally(VIEWS, 1, 1, 0, 0, 0));
      if (context.element() % 2 == 1) {
        context.output(SideOutputs.NOTICES, NOTICE);
      }
    }
  }

  @Test
  void gapsAreCountedAndThoseThatTouchAreJoinedInAnyOrder() {
    List<Gap> gaps =
        List.of(new Gap(1, 30, 40), new Gap(2, 0, 10), new Gap(2, 0, 10), new Gap(4, 10, 20));

    Account sum =
        gaps.stream()
            .map(gap -> Account.of(Notice.of(CALLS, gap)))
            .reduce(Account::plus)
            .orElseThrow();

    assertThat(sum.gaps()).containsExactly(new Gap(8, 0, 20), new Gap(1, 30, 40));
    assertThat(Gap.joined(gaps, 1)).containsExactly(new Gap(9, 0, 40));
  }
}
