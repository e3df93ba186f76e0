package dev.weir.engine.run;

import dev.weir.core.plan.Node;
import dev.weir.engine.task.SideChannel;
import dev.weir.engine.task.Stage;
import dev.weir.error.PipelineException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Holds back the sources of a step until those of its side inputs that must be complete have ended. */
final class Gates {
    /** For each stage, those that must have ended before it may run. Only sources have any. */
    private final BitSet[] awaited;

    Gates(List<Stage> stages) {
        awaited = new BitSet[stages.size()];
        Arrays.setAll(awaited, stage -> new BitSet());
        BitSet[] sources = new BitSet[stages.size()];
        for (Stage stage : stages) {
            BitSet own = new BitSet();
            own.set(stage.index(), stage.head() instanceof Node.Read);
            stage.inputs().forEach(input -> own.or(sources[input.from()]));
            stage.sides().stream()
                    .filter(SideChannel::complete)
                    .forEach(side -> own.stream().forEach(source -> awaited[source].set(side.from())));
            sources[stage.index()] = own;
        }
        refuseDeadlock(stages, sources);
    }

    boolean isOpen(int source, BitSet endedStages) {
        return awaited[source].isEmpty() || awaited[source].stream().allMatch(endedStages::get);
    }

    /** Plays the run through, with every source ending as soon as it may start. */
    private void refuseDeadlock(List<Stage> stages, BitSet[] sources) {
        BitSet ended = new BitSet();
        for (int round = 0; round < stages.size(); round++) {
            for (Stage stage : stages) {
                if (sources[stage.index()].stream().allMatch(source -> isOpen(source, ended))) {
                    ended.set(stage.index());
                }
            }
        }
        int stuck = ended.nextClearBit(0);
        if (stuck < stages.size()) {
            throw new PipelineException("Source '" + stages.get(stuck).name() + "' must wait for a side input to be"
                    + " complete, which itself needs that source. Read the input a second time for the side input.");
        }
    }
}
