package dev.weir.planning;

import static dev.weir.planning.Plans.assertRefused;
import static dev.weir.planning.Plans.clicks;
import static dev.weir.planning.Plans.lastStep;
import static dev.weir.planning.Plans.plan;
import static dev.weir.planning.Plans.timedByUser;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.error.ParameterException;
import dev.weir.error.PipelineException;
import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.function.StatefulFunction;
import dev.weir.planning.Plans.Click;
import dev.weir.planning.Plans.Visits;
import dev.weir.stream.OrderedStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerRefusalTest {
    private static final String HERE = " (PlannerRefusalTest.java:";

    @ParameterizedTest
    @ValueSource(strings = {"", "1st", "_a", "per user", "per-user", "a.b", "weir_own", "WEIR_own"})
    void refusesABadName(String name) {
        assertRefused(p -> p.of(name, List.of(1)), "'" + name + "' cannot name", "Start with a letter");
        assertRefused(p -> timedByUser(p).count(name), "'" + name + "' cannot name", "Start with a letter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "per_user_2", "größe", "weird"})
    void acceptsAGoodName(String name) {
        assertThat(lastStep(p -> timedByUser(p).count(name)).name()).isEqualTo(name);
    }

    @Test
    void refusesTwoStepsOfOneNameInAnyCase() {
        assertRefused(p -> timedByUser(p).count("CLICKS"), "two steps named 'CLICKS'", "Rename");
    }

    @Test
    void refusesTwoStatesOfOneName() {
        assertRefused(
                p -> timedByUser(p).process("visits", Visits::new).count("visits_visit"),
                "two states named 'visits_visit'",
                "Rename");
    }

    @Test
    void refusesFloatingPointKeys() {
        assertRefused(p -> clicks(p).keyBy(Click::price), "keyBy" + HERE, "floating-point", "Use a long");
        assertRefused(p -> clicks(p).keyBy(click -> click), "keyBy" + HERE, "field 'price'", "Use a long");
    }

    @Test
    void refusesTimersWithoutTimestamps() {
        assertRefused(
                p -> clicks(p).keyBy(Click::user).process("visits", Visits::new),
                "Step 'visits'",
                "Call withTimestamps");
    }

    @Test
    void refusesMisplacedTimestamps() {
        assertRefused(
                p -> timedByUser(p).withTimestamps(Click::time, Duration.ZERO),
                "withTimestamps" + HERE,
                "Assign them once");
        assertRefused(
                p -> timedByUser(p).process("visits", Visits::new).withTimestampMillis(visit -> 0, Duration.ZERO),
                "after the keyed step 'visits'",
                "before the first keyed step");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT-1S", "PT0.0005S", "P20000000000D"})
    void refusesABadDelay(Duration delay) {
        assertRefused(
                p -> clicks(p).withTimestamps(Click::time, delay), "withTimestamps" + HERE, "number of milliseconds");
    }

    @Test
    void refusesToMergeATimedStreamWithAnUntimedOne() {
        assertRefused(
                p -> {
                    OrderedStream<Click> clicks = clicks(p);
                    clicks.merge(clicks.withTimestamps(Click::time, Duration.ZERO));
                },
                "merge" + HERE,
                "withTimestamps on both");
    }

    @Test
    void refusesASideOutputOfAPlainStream() {
        assertRefused(
                p -> clicks(p).map(Click::user).side(SideOutput.of("odd", String.class)),
                "side" + HERE,
                "'odd'",
                "mapMulti or process");
    }

    @Test
    void refusesAFunctionMadeOutsideItsFactory() {
        assertThatThrownBy(Visits::new)
                .isInstanceOf(PipelineException.class)
                .hasMessageContainingAll("Visits", "constructor reference");
    }

    @Test
    void refusesAFactoryThatReusesItsFunction() {
        List<Visits> made = new ArrayList<>();
        assertRefused(
                p -> timedByUser(p).process("visits", () -> {
                    made.add(new Visits());
                    return made.get(0);
                }),
                "Step 'visits'",
                "a new function each time");
    }

    @Test
    void refusesStateThatIsUsedInAConstructor() {
        assertRefused(p -> timedByUser(p).process("eager", Eager::new), "Step 'eager'", "not in a constructor");
    }

    @Test
    void refusesAnEmptyPipeline() {
        assertRefused(p -> {}, "reads nothing", "p.read");
    }

    @Test
    void refusesAStepAddedAfterDefineHasReturned() {
        List<OrderedStream<Click>> kept = new ArrayList<>();
        plan(p -> kept.add(clicks(p)));

        assertThatThrownBy(() -> kept.get(0).map(Click::user)).hasMessageContainingAll("map" + HERE, "too late");
    }

    @Test
    void refusesAParameterThatThePipelineNeverAsksFor() {
        assertThatThrownBy(() -> Planner.plan((p, parameters) -> clicks(p), new Parameters(Map.of("inptu", "a"))))
                .isInstanceOf(ParameterException.class)
                .hasMessageContaining("'inptu'");
    }

    private static final class Eager extends StatefulFunction<String, Click, Click> {
        Eager() {
            value("total", Long.class).set(0L);
        }

        @Override
        protected void onEvent(String user, Click click, Output<Click> out) {}
    }
}
