package dev.weir.testkit.suite;

import static dev.weir.window.Timing.LATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.stream.Aggregate;
import dev.weir.testkit.TestJob;
import dev.weir.window.Windows;
import org.junit.jupiter.api.Test;

class SessionWindowTest extends WindowSuite {
    private static final Windows SESSIONS = Windows.sessions(ms(10));

    @Test
    void eventsLessThanAGapApartShareASessionAndOneCanBridgeTwo() {
        try (TestJob job = start(counts(SESSIONS))) {
            job.send("in", at(0), at(18), at(28), at(9)).end();
            assertThat(job.output("out")).containsExactly(onTime(0, 28, 3), onTime(28, 38, 1));
        }
    }

    @Test
    void anEventOfAReportedSessionIsRejectedThoughItsOwnGapIsNotOver() {
        try (TestJob job = start(counts(SESSIONS))) {
            job.send("in", at(0))
                    .advanceWatermark("in", 12)
                    .crash()
                    .send("in", at(9), at(10))
                    .end();

            assertThat(job.output("out")).containsExactly(onTime(0, 10, 1), onTime(10, 20, 1));
            assertThat(job.rejected()).singleElement().asString().contains("its session has closed");
        }
    }

    @Test
    void anOpenSessionTakesOldEventsButCannotGrowBackOverAForgottenOne() {
        try (TestJob job = start(counts(SESSIONS))) {
            job.send("in", at(0)).advanceWatermark("in", 20);
            assertThat(job.rows("sales")).isEmpty();
            job.send("in", at(15), at(24), at(33))
                    .advanceWatermark("in", 40)
                    .send("in", at(16), at(8))
                    .end();

            assertThat(job.output("out")).containsExactly(onTime(0, 10, 1), onTime(15, 43, 4));
            assertThat(job.rejected()).hasSize(1);
        }
    }

    @Test
    void aResultThatReplacesAnEarlierOneIsMarkedLate() {
        try (TestJob job = start(counts(SESSIONS.withAllowedLateness(ms(20))))) {
            job.send("in", at(0), at(15))
                    .advanceWatermark("in", 12)
                    .send("in", at(1), at(8))
                    .end();

            assertThat(job.output("out"))
                    .containsExactly(onTime(0, 10, 1), result(0, 11, 2, LATE), result(0, 25, 4, LATE));
        }
    }

    @Test
    void anAggregateWithoutAMergerIsRefused() {
        Aggregate<Sale, Long> count = Aggregate.commutative("counting", 0L, (Long n, Sale sale) -> n + 1);
        assertThatThrownBy(() ->
                        start((p, params) -> sales(p, SCRIPTED).window(SESSIONS).aggregate("visits", count)))
                .hasMessageContainingAll("Step 'visits'", "merger");
    }
}
