package dev.weir.testkit.host;

import static dev.weir.testkit.host.Counting.COUNTER;
import static dev.weir.testkit.host.Counting.COUNTS;
import static dev.weir.testkit.host.Counting.INCREMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Summary;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.testkit.Answer;
import dev.weir.testkit.Simulation;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.TestRunner;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SimulatedApplicationTest {
    @Test
    void aReadSeesEveryEarlierAcknowledgementAndReadAtEverySchedule() {
        int runs = Simulation.of(COUNTER)
                .send("increments", "a", "b", "a", "a")
                .watch(COUNTS, "a")
                .crashes(2)
                .always(view -> view.answers().forEach(SimulatedApplicationTest::checkRead))
                .expect(view -> {
                    assertThat(view.replies(INCREMENTS)).containsExactly(1L, 1L, 2L, 3L);
                    assertThat(view.state(COUNTS)).isEqualTo(Map.of("a", 3L, "b", 1L));
                    assertThat(view.answers()).last().isInstanceOf(Answer.Read.class);
                })
                .always(view -> assertThat(view.answers())
                        .as("nothing is told before it is stored")
                        .allMatch(answer ->
                                countIn(answer) <= view.<Long>value(COUNTS, "a").orElse(0L)))
                .exhaustively();

        assertThat(runs).isGreaterThan(100);
    }

    private static void checkRead(Answer answer) {
        if (answer instanceof Answer.Read read) {
            assertThat(read.before()).allMatch(earlier -> countIn(earlier) <= countIn(read), "at most " + read);
        }
    }

    /** What an answer shows the count of "a" to be at least. */
    private static long countIn(Answer answer) {
        if (answer instanceof Answer.Read read) {
            return (Long) read.value().orElse(0L);
        }
        return answer instanceof Answer.Acknowledged sent && sent.event().equals("a")
                ? (Long) sent.reply().orElseThrow()
                : 0;
    }

    @Test
    void anEventThatThrowsIsAnsweredOnceWhateverCrashes() {
        Simulation.of(COUNTER)
                .send("increments", "poison", "quiet")
                .expect(view -> {
                    assertThat(view.answers()).hasSize(2).first().isInstanceOf(Answer.Failed.class);
                    assertThat(view.answers())
                            .endsWith(new Answer.Acknowledged("increments", "quiet", Optional.empty()));
                    assertThat(view.rejected()).hasSize(1);
                })
                .exhaustively();
    }

    @Test
    void inputsAndScriptedSourcesMix() {
        Dataflow both = (p, params) -> p.read(INCREMENTS)
                .merge(p.read("names", TestInput.of(String.class)))
                .keyBy(name -> name)
                .count("counts")
                .atEnd()
                .writeTo("totals", TestOutput.create());

        Simulation.of(both)
                .sendAll("increments", Collections.nCopies(20, "a"))
                .sendAll("names", Collections.nCopies(20, "a"))
                .crashes(3)
                .expect(view -> assertThat(view.output("totals")).containsExactly(40L))
                .sample(1, 30);
    }

    @Test
    void aTestJobAnswersAtOnceAndAcrossCrashes() {
        try (TestJob job = TestRunner.simulated().start(COUNTER)) {
            Sender<String, Long> increments = job.input(INCREMENTS);

            assertThat(increments.ask("id-1", "a")).isCompletedWithValue(1L);
            job.crash();
            assertThat(increments.ask("id-1", "a")).isCompletedWithValue(1L);
            assertThat(increments.send("poison")).isCompletedExceptionally();
            assertThat(job.send("increments", "a", "b").replies(INCREMENTS)).containsExactly(2L, 1L);
            assertThatThrownBy(() -> job.send("increments", 7)).hasMessageContaining("takes String");
            assertThat(job.end().summary().status()).isEqualTo(Summary.Status.FINISHED);
        }
    }

    @Test
    void anIdIsForgottenAfterItsLifetime() {
        Input<String, Long> input = INCREMENTS.withIdLifetime(Duration.ofMinutes(10));
        try (TestJob job = TestRunner.simulated().start(new Counting(input))) {
            assertThat(job.input(input).ask("id-1", "a")).isCompletedWithValue(1L);
            assertThat(job.input(input).ask("id-2", "a")).isCompletedWithValue(2L);
            job.advanceClock(Duration.ofMinutes(9)).crash();
            assertThat(job.input(input).ask("id-1", "a")).isCompletedWithValue(1L);

            job.advanceClock(Duration.ofMinutes(1));
            assertThat(job.input(input).ask("id-1", "a")).isCompletedWithValue(3L);
            assertThat(job.crash().input(input).ask("id-1", "a")).isCompletedWithValue(3L);
            assertThat(job.rows("weir_ids_increments")).hasSize(1);
        }
    }

    @Test
    void anAcknowledgedEventThatAStepKeepsSurvivesACrash() {
        Dataflow windows = (p, params) -> p.read(INCREMENTS)
                .withTimestampMillis(String::length, Duration.ZERO)
                .keyBy(name -> name)
                .sortByTime("sorted")
                .process("counter", Counting.Counter::new);
        try (TestJob job = TestRunner.simulated().start(windows)) {
            assertThat(job.input(INCREMENTS).send("a")).isCompleted();

            assertThat(job.crash().end().state(COUNTS)).isEqualTo(Map.of("a", 1L));
        }
    }
}
