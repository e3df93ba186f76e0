package dev.weir.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.stream.OrderedKeyedStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class LookalikesTest {
    private static final int STEPS = 30;

    @Test
    void stepsThatALoopHasAddedShareTheirCopies() {
        Plan plan = repeated((stream, name) -> stream.scan(name, 0L, (sum, value) -> sum + value));

        Map<Integer, Integer> standIns = Lookalikes.in(plan);

        // The last differs in having no reader, and eight keep their own.
        assertThat(standIns).hasSize(STEPS - 1 - 8);
        assertThat(standIns.values().stream().distinct()).hasSize(1);
    }

    @Test
    void theLinksOfOneChainDoNot() {
        assertThat(Lookalikes.in(repeated((stream, name) -> stream.map(value -> value + 1))))
                .isEmpty();
    }

    private static Plan repeated(
            BiFunction<OrderedKeyedStream<Long, Long>, String, OrderedKeyedStream<Long, Long>> step) {
        return Planner.plan(
                (p, params) -> {
                    OrderedKeyedStream<Long, Long> stream =
                            p.of("numbers", List.of(1L)).keyBy(number -> number);
                    for (int index = 0; index < STEPS; index++) {
                        stream = step.apply(stream, "step_" + index);
                    }
                },
                new Parameters(Map.of()));
    }
}
