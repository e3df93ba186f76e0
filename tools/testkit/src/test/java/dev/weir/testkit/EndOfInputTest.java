package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.Expiry;
import dev.weir.state.SetState;
import dev.weir.state.TimerFamily;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The calls that follow the end of input are made once, wherever a crash comes. */
class EndOfInputTest {
    static final class Closing extends StatefulFunction<Integer, Integer, String> {
        private final SetState<Integer> seen =
                set("seen", Integer.class, Expiry.afterProcessingTime(Duration.ofDays(1)));
        private final TimerFamily<Integer> later =
                processingTimers("later", Integer.class, (key, tag, out) -> out.emit(key + " timer"));

        Closing() {
            visitEvery(Duration.ofDays(1), (key, out) -> out.emit(key + " visit " + seen.size()));
            atEnd((key, out) -> out.emit(key + " end " + seen.size()));
        }

        @Override
        protected void onEvent(Integer key, Integer event, Output<String> out) {
            seen.add(event);
            later.set(0, now().plus(Duration.ofDays(2)));
        }
    }

    @Test
    void eachKeyGetsItsTimerItsLastVisitAndItsEndCall() {
        int keys = 40;
        Dataflow closing = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .keyBy(number -> number % keys)
                .process("closing", Closing::new)
                .writeTo("out", TestOutput.create());
        Simulation.of(closing)
                .sendAll("in", IntStream.range(0, 2 * keys).boxed().toList())
                .crashes(3)
                .expect(run -> {
                    List<String> output = run.output("out");
                    for (int key = 0; key < keys; key++) {
                        String prefix = key + " ";
                        assertThat(output)
                                .filteredOn(line -> line.startsWith(prefix))
                                .containsExactly(prefix + "timer", prefix + "visit 2", prefix + "end 2");
                    }
                })
                .sample(1, 100);
    }
}
