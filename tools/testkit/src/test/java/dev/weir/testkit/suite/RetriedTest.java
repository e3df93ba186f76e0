package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Pipeline;
import dev.weir.state.Expiry;
import dev.weir.stream.Aggregate;
import dev.weir.stream.RetriedKeyedStream;
import dev.weir.stream.RetriedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetriedTest extends RunnerSuite {
    private static final Expiry A_MINUTE = Expiry.afterProcessingTime(Duration.ofMinutes(1));

    private static RetriedStream<Tick> read(Pipeline p, String source) {
        return p.read(source, TestInput.of(Tick.class).retried());
    }

    private static List<Tick> withRepeats(List<Tick> ticks) {
        Random random = new Random(1);
        List<Tick> repeated = new ArrayList<>();
        for (Tick tick : ticks) {
            repeated.add(tick);
            repeated.add(repeated.get(random.nextInt(repeated.size())));
        }
        return repeated;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void repeatsChangeNoResult(boolean crashing) {
        Dataflow all = (p, params) -> {
            RetriedStream<Tick> ticks = read(p, "in");
            RetriedKeyedStream<String, Tick> keyed = ticks.keyBy(Tick::key);
            ticks.deduplicate("ids", Tick::id, A_MINUTE).keyBy(Tick::key).count("count");
            keyed.deduplicate("ids_by_key", Tick::id, DataType.INT, A_MINUTE).count("count_by_key");
            keyed.distinct("seen").count("count_of_distinct");
            keyed.aggregate("latest", Aggregate.max(Tick::time));
            keyed.map(Tick::id)
                    .aggregate("bits", Aggregate.idempotent("a union", 0L, (Long bits, Integer id) -> bits | 1L << id));
            keyed.keys("known").writeTo("keys", TestOutput.create());
        };
        List<Tick> ticks = Tick.random(1, 25);
        try (TestJob job = runner(1).start(all)) {
            Tick.play(job, withRepeats(ticks), crashing);
            for (String count : List.of("count", "count_by_key", "count_of_distinct")) {
                assertThat(job.state(count)).isEqualTo(naive(ticks, tick -> 1L, Long::sum));
            }
            assertThat(job.state("latest")).isEqualTo(naive(ticks, Tick::time, Math::max));
            assertThat(job.state("bits")).isEqualTo(naive(ticks, tick -> 1L << tick.id(), Long::sum));
            assertThat(job.output("keys")).containsExactlyInAnyOrder("k0", "k1", "k2", "k3");
        }
    }

    private static Map<String, Long> naive(List<Tick> ticks, Function<Tick, Long> number, BinaryOperator<Long> merge) {
        return ticks.stream().collect(Collectors.toMap(Tick::key, number, merge));
    }

    @Test
    void anIdIsRememberedFromItsFirstElementUntilItsExpiry() {
        Dataflow once = (p, params) -> read(p, "in")
                .withTimestampMillis(Tick::time, Duration.ZERO)
                .deduplicate("ids", Tick::id, Expiry.afterEventTime(Duration.ofMillis(10)))
                .map(Tick::time)
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(2).start(once)) {
            job.send("in", new Tick("a", 0, 7)).send("in", new Tick("a", 9, 7)).advanceWatermark("in", 10);
            assertThat(job.state("ids")).isEmpty();
            job.send("in", new Tick("a", 10, 7));
            assertThat(job.output("out")).containsExactly(0L, 10L);
        }
    }

    @Test
    void idsSpanMergedStreamsButNotKeys() {
        Dataflow merged = (p, params) -> {
            RetriedStream<Tick> both = read(p, "one").merge(read(p, "two"));
            both.deduplicate("ids", Tick::id, A_MINUTE).map(Tick::key).writeTo("overall", TestOutput.create());
            both.keyBy(Tick::key)
                    .deduplicate("own_ids", Tick::id, A_MINUTE)
                    .map(Tick::key)
                    .writeTo("by_key", TestOutput.create());
        };
        try (TestJob job = runner(3).start(merged)) {
            job.send("one", new Tick("a", 0, 7)).send("two", new Tick("a", 0, 7), new Tick("b", 0, 7));
            assertThat(job.output("overall")).containsExactly("a");
            assertThat(job.output("by_key")).containsExactly("a", "b");
        }
    }
}
