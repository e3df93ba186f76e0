package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.function.Output;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.stream.Entry;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.WindowFunction;
import dev.weir.window.Windows;
import org.junit.jupiter.api.Test;

class WindowFunctionTest extends WindowSuite {
    private static final Windows TENS = Windows.tumbling(ms(10));

    static final class Amounts extends WindowFunction<String, Sale, String> {
        private final MapState<Long, Long> amounts = map("amounts", Long.class, Long.class);
        private final KeyTimer closing = eventTimer("closing", (shop, out) -> out.emit(describe("closed", shop)));
        private final KeyTimer beyond = eventTimer("beyond", (shop, out) -> out.emit("after the expiry"));

        @Override
        protected void onEvent(String shop, Sale sale, Output<String> out) {
            amounts.put(sale.time(), sale.amount());
            closing.set(window().end());
            beyond.set(window().end().plusSeconds(1));
        }

        @Override
        protected void onExpiry(String shop, Output<String> out) {
            out.emit(describe("expired", shop));
            if (amounts.toMap().containsValue(0L)) {
                throw new IllegalStateException("an empty sale");
            }
        }

        private String describe(String what, String shop) {
            return what + " " + shop + "@" + window().start().toEpochMilli() + ": " + amounts.size();
        }
    }

    private static Dataflow amounts(Windows windows) {
        return (p, params) ->
                sales(p, SCRIPTED).window(windows).process("w", Amounts::new).writeTo("out", TestOutput.create());
    }

    @Test
    void stateAndTimersBelongToOneWindowAndGoWithIt() {
        try (TestJob job = start(amounts(TENS.withAllowedLateness(ms(5))))) {
            job.send("in", at(1), at(2), at(11)).advanceWatermark("in", 10).crash();
            assertThat(job.takeOutput("out")).containsExactly("closed a@0: 2");
            job.send("in", at(3)).advanceWatermark("in", 15).send("in", at(4));
            assertThat(job.takeOutput("out")).containsExactly("closed a@0: 3", "expired a@0: 3");
            assertThat(job.rows("w_amounts")).hasSize(1);
            assertThat(job.rejected()).hasSize(1);
            assertThat(job.end().takeOutput("out")).containsExactly("closed a@10: 1", "expired a@10: 1");
        }
    }

    @Test
    void theExpirysResultsHaveThePlainKeyAndAreOnTimeForALaterWindow() {
        Dataflow dataflow = (p, params) -> sales(p, SCRIPTED)
                .window(TENS.withAllowedLateness(ms(50)))
                .process("w", Amounts::new)
                .filter(text -> text.startsWith("expired"))
                .window(TENS)
                .count("expiries")
                .entries()
                .writeTo("out", TestOutput.create());
        try (TestJob job = start(dataflow)) {
            job.send("in", at(1), new Sale("b", 500, 1))
                    .advanceWatermark("in", 30)
                    .advanceWatermark("in", 60);
            assertThat(job.output("out")).containsExactly(new Entry<>("a", onTime(0, 10, 1)));
        }
    }

    @Test
    void stateGoesEvenIfTheExpiryIsSetAside() {
        try (TestJob job = runner(1).start(amounts(TENS), options -> options.onError(OnError.SET_ASIDE))) {
            job.send("in", new Sale("a", 1, 0)).end();
            assertThat(job.output("out")).containsExactly("closed a@0: 1");
            assertThat(job.rejected()).hasSize(1);
            assertThat(job.rows("w_amounts")).isEmpty();
        }
    }

    @Test
    void whatAFunctionCannotDoIsRefusedWithTheAlternative() {
        assertThatThrownBy(() -> start(amounts(Windows.sessions(ms(1)))))
                .hasMessageContainingAll("Step 'w'", "aggregate");
        assertThatThrownBy(() -> start(amounts(TENS.withEarlyResultsPerEvent())))
                .hasMessageContaining("emit from onEvent");
        assertThatThrownBy(() -> start(amounts(Windows.sliding(ms(100_001), ms(1)))))
                .hasMessageContaining("the limit is 100000");
    }
}
