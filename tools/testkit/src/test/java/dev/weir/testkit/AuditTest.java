package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.function.Mapper;
import dev.weir.function.Merger;
import dev.weir.stream.Aggregate;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AuditTest {
    static final class Client {
        String lookUp(String word) {
            return word;
        }
    }

    static final class Enrich implements Mapper<String, String> {
        private final List<Client> clients = List.of(new Client());

        @Override
        public String apply(String word) {
            return clients.get(0).lookUp(word);
        }
    }

    private static void simulate(Aggregate<Long, ?> aggregate, List<Long> values) {
        Simulation.of((p, params) -> p.read("in", TestInput.of(Long.class))
                        .keyBy(value -> "k")
                        .aggregate("total", aggregate))
                .sendAll("in", values)
                .sample(1, 2);
    }

    @Test
    void aStepThatDependsOnOrderIsNamedWithItsValuesAndReason() {
        assertThatThrownBy(() -> simulate(
                        Aggregate.commutative(
                                "deposits add up", 0L, (Long balance, Long amount) -> Math.max(0, balance + amount)),
                        List.of(5L, 2L, -3L)))
                .isInstanceOf(AssertionError.class)
                .hasMessage("The aggregate of step 'total' is not commutative. For the key k, [5, -3] gives 2, but"
                        + " [-3, 5] gives 5. The reason given was: \"deposits add up\".");
    }

    @Test
    void aFaultThatNeedsManyValuesIsFound() {
        Aggregate<Long, Long> capped =
                Aggregate.commutative("a sum", 0L, (Long sum, Long value) -> sum > 1000 ? sum : sum + value);
        assertThatThrownBy(
                        () -> simulate(capped, LongStream.range(0, 60).boxed().toList()))
                .hasMessageContainingAll("is not commutative", "and 40 more");
    }

    @Test
    void aStepThatThrowsInSomeOrdersIsNotCommutative() {
        Aggregate<Long, Long> exact =
                Aggregate.commutative("a sum", 0L, (Long sum, Long value) -> Math.addExact(sum, value));
        assertThatThrownBy(() -> simulate(exact, List.of(Long.MAX_VALUE, -1L, 1L)))
                .hasMessageContaining("gives an exception");
    }

    @Test
    void aSumIsNotIdempotent() {
        assertThatThrownBy(() ->
                        simulate(Aggregate.idempotent("ids are unique", 0L, (Long a, Long b) -> a + b), List.of(4L)))
                .hasMessageContainingAll("is not idempotent", "[4] gives 4, but [4, 4] gives 8", "ids are unique");
    }

    @Test
    void aMergeMustAgreeWithTheStep() {
        Aggregate<Long, Long> count = Aggregate.commutative("a count", 0L, (Long n, Long value) -> n + 1, Math::max);
        assertThatThrownBy(() -> simulate(count, List.of(7L, 8L)))
                .hasMessageContainingAll(
                        "merge function", "[7] gives 1 and [8] gives 1, which merge to 1, but [7, 8] gives 2");
    }

    @Test
    void aWindowsAggregateIsTriedToo() {
        Simulation simulation = Simulation.of((p, params) -> p.of("in", List.of(1L, 2L))
                .withTimestampMillis(time -> time, Duration.ZERO)
                .keyBy(time -> "k")
                .window(Windows.tumbling(Duration.ofSeconds(1)))
                .aggregate("latest", Aggregate.commutative("time goes on", 0L, (Long last, Long time) -> time)));
        assertThatThrownBy(simulation::exhaustively)
                .hasMessageContainingAll("'latest' is not commutative", "time goes on");
    }

    @Test
    void theReasonOfAReduceIsTriedToo() {
        Function<Merger<Long>, Simulation> reducing = merger -> Simulation.of((p, params) ->
                p.of("in", List.of(1L, 2L)).as(Long.class).keyBy(value -> "k").reduce("one", merger, "any will do"));
        assertThatThrownBy(reducing.apply((a, b) -> a)::exhaustively)
                .hasMessageContainingAll("'one' is not commutative", "any will do");
        assertThat(reducing.apply(Long::max).exhaustively()).isPositive();
    }

    @Test
    void aTrueClaimPassesThoughItsSetsAreFilledInAnotherOrder() {
        Aggregate<Long, Set<Long>> distinct = Aggregate.<Long, Set<Long>>idempotent(
                        "a union", Set.of(), (set, value) -> union(set, Set.of(value)), AuditTest::union)
                .as(DataType.setOf(DataType.LONG));
        simulate(distinct, LongStream.range(0, 10).boxed().toList());
        assertThat(distinct).isInstanceOf(Aggregate.Idempotent.class);
    }

    private static Set<Long> union(Set<Long> a, Set<Long> b) {
        Set<Long> both = new LinkedHashSet<>(a);
        both.addAll(b);
        return both;
    }

    @Test
    void ofTheBuiltInsOnlyTheExtremesAreIdempotent() {
        assertThat(Aggregate.<Long>min(value -> value)).isInstanceOf(Aggregate.Idempotent.class);
        assertThat(Aggregate.<Long>max(value -> value)).isInstanceOf(Aggregate.Idempotent.class);
        assertThat(Aggregate.count()).isNotInstanceOf(Aggregate.Idempotent.class);
        assertThatThrownBy(() -> Aggregate.idempotent(" ", 0L, (Long a, Long b) -> a | b))
                .hasMessageContaining("needs a reason");
    }

    @Test
    void aCapturedClientCannotBeShipped() {
        Client client = new Client();
        Simulation simulation = Simulation.of((p, params) ->
                p.of("in", List.of("a")).map(word -> client.lookUp(word)).writeTo("out", TestOutput.create()));
        assertThatThrownBy(simulation::exhaustively)
                .hasMessageContainingAll(
                        "step 'map (AuditTest.java:",
                        "a lambda in dev.weir.testkit.AuditTest captures a " + Client.class.getName());
        assertThat(simulation.embeddedOnly().exhaustively()).isPositive();
    }

    @Test
    void norCanOneThatAFunctionHolds() {
        Simulation simulation = Simulation.of(
                (p, params) -> p.of("in", List.of("a")).map(new Enrich()).writeTo("out", TestOutput.create()));
        assertThatThrownBy(simulation::exhaustively).hasMessageContaining("it holds a " + Client.class.getName());
    }
}
