package dev.weir.core.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.type.DataType;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GatesTest {
    private static final int STEPS = 150;

    private int looks;

    /** On Flink every subtask of every step makes gates of its own. */
    @Test
    void aLongPipelineIsCheckedInAFewPasses() {
        Dataflow chain = (p, params) -> {
            OrderedKeyedStream<Long, Long> stream =
                    p.of("numbers", List.of(1L)).as(DataType.LONG).keyBy(number -> number, DataType.LONG);
            for (int step = 0; step < STEPS; step++) {
                stream = stream.limit("step_" + step, 1);
            }
        };
        List<Stage> stages = new Topology(Planner.plan(chain, new Parameters(Map.of()))).stages();

        Gates gates = new Gates(counting(stages));

        assertThat(gates.held(new BitSet()).isEmpty()).isTrue();
        assertThat(looks).isBetween(STEPS, 10 * STEPS);
    }

    private List<Stage> counting(List<Stage> stages) {
        return new AbstractList<>() {
            @Override
            public Stage get(int index) {
                looks++;
                return stages.get(index);
            }

            @Override
            public int size() {
                return stages.size();
            }
        };
    }
}
