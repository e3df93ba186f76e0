package dev.weir.core.stage;

import dev.weir.core.plan.Node;
import dev.weir.error.PipelineException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Holds back a step, and all that leads to its events, until those of its side inputs that must be complete have ended. */
public final class Gates {
    /** For each stage, those that must have ended before it may run. */
    private final BitSet[] awaited;

    /** The sources whose end some stage waits for. */
    private final BitSet awaitedSources = new BitSet();

    public Gates(List<Stage> stages) {
        awaited = new BitSet[stages.size()];
        Arrays.setAll(awaited, stage -> new BitSet());
        BitSet[] sources = new BitSet[stages.size()];
        for (Stage stage : stages) {
            BitSet own = new BitSet();
            own.set(stage.index(), stage.head() instanceof Node.Read);
            stage.inputs().forEach(input -> own.or(sources[input.from()]));
            sources[stage.index()] = own;
        }
        for (int index = stages.size() - 1; index >= 0; index--) {
            BitSet own = awaited[index];
            stages.get(index).sides().stream().filter(SideChannel::complete).forEach(side -> own.set(side.from()));
            stages.get(index).inputs().forEach(input -> awaited[input.from()].or(own));
        }
        Arrays.stream(awaited).flatMapToInt(BitSet::stream).forEach(side -> awaitedSources.or(sources[side]));
        refuseDeadlock(stages, sources);
    }

    public boolean mustEnd(int source) {
        return awaitedSources.get(source);
    }

    public boolean isOpen(int stage, BitSet endedStages) {
        return awaited[stage].isEmpty() || awaited[stage].stream().allMatch(endedStages::get);
    }

    /** The stages that must still wait. */
    public BitSet held(BitSet endedStages) {
        BitSet held = new BitSet();
        for (int stage = 0; stage < awaited.length; stage++) {
            held.set(stage, !isOpen(stage, endedStages));
        }
        return held;
    }

    /** Plays the run through, with every source ending as soon as it may start. */
    private void refuseDeadlock(List<Stage> stages, BitSet[] sources) {
        BitSet ended = new BitSet();
        for (int before = -1; ended.cardinality() > before; ) {
            before = ended.cardinality();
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
