package dev.weir.testkit.suite;

import static dev.weir.testkit.suite.JoinKind.NOBODY;
import static dev.weir.testkit.suite.JoinKind.POISON;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.suite.JoinKind.Seen;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IntervalJoinTest extends RunnerSuite {
    private static final long[][] BOUNDS = {{-10, 15}, {0, 0}, {5, 40}, {-45, -25}};

    private static Dataflow branches(JoinKind kind, long from, long to) {
        return (p, params) -> {
            KeyedStream<String, Tick> ticks = Tick.read(p, "in");
            kind.write(ticks.filter(Tick::isLeft)
                    .join("j", ticks.filter(tick -> !tick.isLeft()))
                    .between(ofMillis(from), ofMillis(to)));
        };
    }

    private static Dataflow twoSources(JoinKind kind, long from, long to) {
        return (p, params) ->
                kind.write(Tick.read(p, "left").join("j", Tick.read(p, "right")).between(ofMillis(from), ofMillis(to)));
    }

    private static List<Seen> naive(JoinKind kind, List<Tick> lefts, List<Tick> rights, long from, long to) {
        return kind.naive(
                lefts,
                rights,
                (left, right) -> right.time() >= left.time() + from && right.time() <= left.time() + to,
                time -> time);
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithANestedLoop(JoinKind kind) {
        for (long[] bounds : BOUNDS) {
            checkBranches(kind, bounds, 400, false);
        }
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithACrashAfterEveryEvent(JoinKind kind) {
        checkBranches(kind, BOUNDS[0], 50, true);
    }

    private void checkBranches(JoinKind kind, long[] bounds, int count, boolean crashing) {
        long seed = kind.name().hashCode() + bounds[0];
        List<Tick> ticks = Tick.random(seed, count);
        List<Tick> onTime = Tick.onTime(ticks);
        Map<Boolean, List<Tick>> sides = onTime.stream().collect(Collectors.partitioningBy(Tick::isLeft));
        try (TestJob job = runner(seed).start(branches(kind, bounds[0], bounds[1]))) {
            Tick.play(job, ticks, crashing);
            assertThat(job.output("out"))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(naive(
                            kind,
                            sides.getOrDefault(true, List.of()),
                            sides.getOrDefault(false, List.of()),
                            bounds[0],
                            bounds[1]));
            assertThat(job.rejected()).hasSize(count - onTime.size());
            assertThat(job.summary().keys()).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource
    void joinsAStreamWithItself(JoinKind kind) {
        for (long[] bounds : BOUNDS) {
            List<Tick> ticks = Tick.onTime(Tick.random(bounds[1], 200));
            Dataflow selfJoin = (p, params) -> {
                KeyedStream<String, Tick> regrouped =
                        Tick.read(p, "in").keyBy(Tick::id).sortByTime("first").keyBy(Tick::key);
                kind.write(regrouped.join("j", regrouped).between(ofMillis(bounds[0]), ofMillis(bounds[1])));
            };
            try (TestJob job = runner(bounds[1]).start(selfJoin)) {
                Tick.play(job, ticks, false);
                assertThat(job.output("out"))
                        .containsExactlyInAnyOrderElementsOf(naive(kind, ticks, ticks, bounds[0], bounds[1]));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void joinsTwoSourcesHoweverTheyInterleave(JoinKind kind) {
        List<Tick> lefts = Tick.onTime(Tick.random(1, 200));
        List<Tick> rights = Tick.onTime(Tick.random(2, 200));
        Dataflow dataflow = (p, params) -> kind.write(Tick.keyed(p.of("left", lefts))
                .join("j", Tick.keyed(p.of("right", rights)))
                .between(ofMillis(-10), ofMillis(15)));
        try (TestJob job = runner(kind.name().length()).start(dataflow).end()) {
            assertThat(job.output("out")).containsExactlyInAnyOrderElementsOf(naive(kind, lefts, rights, -10, 15));
        }
    }

    @Test
    void anElementWaitsExactlyAsLongAsAPartnerCanCome() {
        try (TestJob job = runner(1).start(twoSources(JoinKind.LEFT, 0, 10))) {
            job.send("left", new Tick("a", 100, 1), new Tick("b", 100, 2));
            job.advanceWatermark("left", 500).advanceWatermark("right", 110).crash();
            assertThat(job.takeOutput("out")).isEmpty();
            job.send("right", new Tick("a", 110, 3));
            assertThat(job.takeOutput("out")).containsExactly(new Seen("a", 1, 3, 110));
            job.advanceWatermark("right", 111);
            assertThat(job.takeOutput("out")).containsExactly(new Seen("b", 2, NOBODY, 100));
            assertThat(List.of("j_left", "j_right", "j_left_unmatched", "j_expiry"))
                    .allSatisfy(table -> assertThat(job.rows(table)).isEmpty());
        }
    }

    @Test
    void aCallThatIsSetAsideLeavesNoTrace() {
        try (TestJob job =
                runner(1).start(twoSources(JoinKind.FULL, 0, 10), options -> options.onError(OnError.SET_ASIDE))) {
            job.send("right", new Tick("a", 5, 1)).send("left", new Tick("a", 0, POISON));
            assertThat(job.rows("j_left")).isEmpty();
            job.send("left", new Tick("b", 0, 2), new Tick("b", 0, POISON), new Tick("b", 0, 3), new Tick("b", 1, 4))
                    .end();
            assertThat(job.output("out"))
                    .containsExactlyInAnyOrder(
                            new Seen("a", NOBODY, 1, 5),
                            new Seen("b", 2, NOBODY, 0),
                            new Seen("b", 3, NOBODY, 0),
                            new Seen("b", 4, NOBODY, 1));
            assertThat(job.summary().setAside()).isEqualTo(2);
            assertThat(job.rows("j_left")).isEmpty();
        }
    }

    @Test
    void refusesWhatCannotBeJoined() {
        assertThatThrownBy(() -> runner(1).start(twoSources(JoinKind.INNER, 1, 0)))
                .hasMessageContainingAll("'j'", "lower bound first");
        assertThatThrownBy(() -> runner(1)
                        .start((p, params) -> JoinKind.INNER.write(Tick.read(p, "left")
                                .join("j", p.of("right", List.<Tick>of()).keyBy(Tick::key))
                                .between(Duration.ZERO, Duration.ZERO))))
                .hasMessageContainingAll("'j'", "withTimestamps on both");
    }
}
