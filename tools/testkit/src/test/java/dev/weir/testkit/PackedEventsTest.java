package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A record of primitives crosses between workers field by field. */
class PackedEventsTest {
    record Sample(long id, int count, short level, byte flags, char grade, boolean valid, float share, double value) {}

    static final class Echo<K> extends StatefulFunction<K, Sample, Sample> {
        @Override
        protected void onEvent(K key, Sample sample, Output<Sample> out) {
            out.emit(sample);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyKindOfPrimitiveArrivesAsItLeft(boolean keyIsText) {
        Random random = new Random(1);
        double[] oddities = {Double.NaN, -0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};
        List<Sample> samples = IntStream.range(0, 1_000)
                .mapToObj(index -> new Sample(
                        random.nextLong(),
                        random.nextInt(),
                        (short) random.nextInt(),
                        (byte) random.nextInt(),
                        (char) random.nextInt(),
                        random.nextBoolean(),
                        -random.nextFloat(),
                        index < oddities.length ? oddities[index] : random.nextGaussian()))
                .toList();
        Dataflow echo = (p, params) -> {
            OrderedStream<Sample> in = p.read("in", TestInput.of(Sample.class));
            if (keyIsText) {
                echo(in.keyBy(sample -> "key " + sample.flags()));
            } else {
                echo(in.keyBy(Sample::id));
            }
        };

        try (TestJob job = TestRunner.simulated(1).start(echo)) {
            assertThat(job.sendAll("in", samples).end().<Sample>output("out"))
                    .hasSameSizeAs(samples)
                    .containsAll(samples);
        }
    }

    record Cents(long amount) {
        Cents {
            amount *= 100;
        }
    }

    @Test
    void aRecordWhoseConstructorChangesItIsNotMadeAgain() {
        Dataflow total = (p, params) -> p.read("in", TestInput.of(Long.class))
                .map(Cents::new)
                .keyBy(cents -> 0)
                .fold("total", 0L, (Long sum, Cents cents) -> sum + cents.amount())
                .atEnd()
                .writeTo("out", TestOutput.create());

        try (TestJob job = TestRunner.simulated(1).start(total)) {
            assertThat(job.send("in", 1L, 2L).end().<Long>output("out")).containsExactly(300L);
        }
    }

    sealed interface Action {}

    record Click(long user) implements Action {}

    record View(long user) implements Action {}

    static final class Naming<K> extends StatefulFunction<K, Action, String> {
        @Override
        protected void onEvent(K key, Action action, Output<String> out) {
            out.emit(action.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @SuppressWarnings({"unchecked", "rawtypes"})
    void elementsOfAnotherClassThanTheDeclaredOneArriveToo(boolean keyIsText) {
        Dataflow naming = (p, params) -> {
            EventStream<Action> actions = p.read("in", TestInput.of(Long.class))
                    .map(user -> user == 2 ? (Action) new View(user) : new Click(user))
                    .as((DataType) DataType.of(Click.class));
            KeyedStream<?, Action> keyed =
                    keyIsText ? actions.<String>keyBy(action -> "all") : actions.<Long>keyBy(action -> 0L);
            name(keyed);
        };

        try (TestJob job = TestRunner.simulated(1).start(naming)) {
            assertThat(job.send("in", 1L, 2L, 3L).end().<String>output("out"))
                    .containsExactly("Click[user=1]", "View[user=2]", "Click[user=3]");
        }
    }

    private static <K> void name(KeyedStream<K, Action> actions) {
        actions.process("naming", Naming<K>::new).as(String.class).writeTo("out", TestOutput.create());
    }

    private static <K> void echo(KeyedStream<K, Sample> samples) {
        samples.process("echo", Echo<K>::new).as(Sample.class).writeTo("out", TestOutput.create());
    }
}
