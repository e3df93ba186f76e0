package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.function.Ordering;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Entry;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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

    @Test
    void worksPerWindow() {
        List<Tick> ticks = Tick.onTime(Tick.random(1, 200));
        Ordering<Tick> order = (a, b) -> a.time() == b.time() ? Integer.compare(a.id(), b.id()) : NEWEST.compare(a, b);
        Dataflow windowed = (p, params) -> Tick.read(p, "in")
                .window(Windows.sliding(Duration.ofMillis(60), Duration.ofMillis(20)))
                .aggregate("top", Aggregate.top(3, order))
                .entries()
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(1).start(windowed)) {
            Tick.play(job, ticks, false);
            assertThat(job.<Entry<String, WindowResult<List<Tick>>>>output("out"))
                    .isNotEmpty()
                    .allSatisfy(result -> {
                        WindowResult<List<Tick>> window = result.value();
                        Stream<Tick> members = ticks.stream()
                                .filter(tick -> tick.key().equals(result.key()))
                                .filter(tick -> tick.time() >= window.start().toEpochMilli()
                                        && tick.time() < window.end().toEpochMilli());
                        assertThat(window.value()).isEqualTo(newest(members));
                    });
        }
    }

    private static List<Tick> newest(Stream<Tick> ticks) {
        return ticks.sorted(NEWEST).limit(3).toList();
    }
}
