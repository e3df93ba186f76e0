package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.function.Ordering;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopTest extends RunnerSuite {
    private static final Ordering<Tick> NEWEST = (a, b) -> Long.compare(b.time(), a.time());
    private static final Dataflow TOP = (p, params) ->
            p.read("in", TestInput.of(Tick.class)).keyBy(Tick::key).top("top", 3, NEWEST);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsTheFirstValuesOfEachKey(boolean crashing) {
        List<Tick> ticks = Tick.random(1, 50);
        try (TestJob job = runner(1).start(TOP)) {
            Tick.play(job, ticks, crashing);
            assertThat(job.<String, List<Tick>>state("top"))
                    .hasSize(4)
                    .allSatisfy((key, top) -> assertThat(top)
                            .isEqualTo(newest(
                                    ticks.stream().filter(tick -> tick.key().equals(key)))));
        }
    }

    private static List<Tick> newest(Stream<Tick> ticks) {
        return ticks.sorted(NEWEST).limit(3).toList();
    }
}
