package dev.weir.planning;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.error.PipelineException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.KeyTimer;
import dev.weir.state.ValueState;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.stream.OrderedStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Builds plans, mostly over clicks. It is outside dev.weir.core, whose frames are skipped when a step is named. */
final class Plans {
    record Click(String user, Instant time, double price) {}

    record Visit(long clicks) {
        static final Visit NONE = new Visit(0);

        Visit with(Click click) {
            return new Visit(clicks + 1);
        }
    }

    static final class Visits extends StatefulFunction<String, Click, Visit> {
        private final ValueState<Visit> visit = value("visit", Visit.class);
        private final KeyTimer quiet = eventTimer("quiet", this::close);

        @Override
        protected void onEvent(String user, Click click, Output<Visit> out) {
            visit.set(visit.getOrDefault(Visit.NONE).with(click));
            quiet.set(click.time().plusSeconds(30));
        }

        private void close(String user, Output<Visit> out) {
            out.emit(visit.get());
            visit.clear();
        }
    }

    private Plans() {}

    static OrderedStream<Click> clicks(Pipeline p) {
        return p.of("clicks", List.of(new Click("ann", Instant.EPOCH, 1)));
    }

    static OrderedKeyedStream<String, Click> timedByUser(Pipeline p) {
        return clicks(p).withTimestamps(Click::time, Duration.ZERO).keyBy(Click::user);
    }

    static Plan plan(Consumer<Pipeline> definition) {
        return Planner.plan((p, parameters) -> definition.accept(p), new Parameters(Map.of()));
    }

    static Node.Keyed lastStep(Consumer<Pipeline> definition) {
        Plan plan = plan(definition);
        return (Node.Keyed) plan.node(plan.nodes().size() - 1);
    }

    static void assertRefused(Consumer<Pipeline> definition, String... phrases) {
        assertThatThrownBy(() -> plan(definition))
                .isInstanceOf(PipelineException.class)
                .hasMessageContainingAll(phrases);
    }
}
