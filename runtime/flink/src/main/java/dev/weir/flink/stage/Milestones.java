package dev.weir.flink.stage;

import dev.weir.core.plan.Node;
import dev.weir.core.stage.Gates;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.Topology;
import dev.weir.flink.sink.Deliveries;
import dev.weir.flink.task.Board;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Tells the other stages that this one has ended, and hears the same of them. Two things wait for that. A step that needs a
 * complete side input is held, with all that leads to it, until the side's end is in a checkpoint. And no task finishes
 * before all stages have ended, since Flink keeps no state of a finished one.
 *
 * <p>A board does not outlast its JobManager, and a stage that had finished by the checkpoint is not run again to repeat
 * what it said. But its absence says as much: all had ended, and nothing is left to wait for.
 */
final class Milestones {
    private static final String RUNS = "runs ";
    private static final String ENDED = "ended ";
    private static final String SEALED = "sealed ";
    private static final String CAUGHT_UP = "caught up ";
    private static final String LAST_SEAL = "last seal";

    private final Board board;
    private final List<Stage> stages;
    private final Stage stage;
    private final Gates gates;
    private final Deliveries deliveries;
    private final boolean awaitsDelivery;
    private final boolean isAwaited;
    private boolean open;
    private boolean ended;
    private long endedBy = Long.MAX_VALUE;
    private boolean sealed;

    /** Whether the board may still hold what a subtask said before a failover, and must now do again. */
    private boolean mayBeStale;

    /** Flink takes a checkpoint only once all subtasks have started. */
    private boolean allHaveStarted;

    /** @param awaitsDelivery whether the job goes on until all output is delivered, so that a refusal can still be set aside */
    Milestones(Board board, Topology topology, Stage stage, Deliveries deliveries, boolean awaitsDelivery) {
        this.deliveries = deliveries;
        this.awaitsDelivery = awaitsDelivery;
        this.board = board;
        this.stages = topology.stages();
        this.stage = stage;
        this.gates = new Gates(stages);
        this.isAwaited = awaitsDelivery
                || stages.stream()
                        .flatMap(each -> each.sides().stream())
                        .anyMatch(side -> side.complete() && side.from() == stage.index());
        this.open = gates.isOpen(stage.index(), new BitSet()) && !deliveries.hasExternalState();
    }

    /** @param again whether to take back all that a checkpoint does not vouch for. Every subtask has done so by the next barrier. */
    void start(boolean again) throws IOException {
        board.post(RUNS + stage.name());
        if (again) {
            board.retract(ENDED + stage.name());
            board.retract(CAUGHT_UP + stage.name());
            mayBeStale = true;
        }
    }

    /** Whether this stage may run. None does before the databases of external state have got what they are owed. */
    boolean isOpen() throws IOException {
        if (!open) {
            Set<String> facts = board.read();
            open = someHadFinished(facts)
                    || (gates.isOpen(stage.index(), stagesIn(facts, SEALED)) && deliveries.isRedone());
        }
        return open;
    }

    boolean wasHeld() {
        return !open;
    }

    /** Says that an earlier stage has been seen to run, which waits for all that this one does. */
    void open() {
        open = true;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Whether others still wait to hear that its end is in a checkpoint. */
    boolean isUnsealed() {
        return isAwaited && ended && !sealed;
    }

    void end() throws IOException {
        if (!ended) {
            ended = true;
            board.post(ENDED + stage.name());
        }
    }

    private boolean someHadFinished(Set<String> facts) {
        return allHaveStarted && stagesIn(facts, RUNS).cardinality() < stages.size();
    }

    boolean haveAllEnded() throws IOException {
        Set<String> facts = board.read();
        if (someHadFinished(facts)) {
            return true;
        } else if (mayBeStale
                || stagesIn(facts, awaitsDelivery ? SEALED : ENDED).cardinality() < stages.size()) {
            return false;
        }
        return !awaitsDelivery || deliveries.haveReached(board.levels().getOrDefault(LAST_SEAL, 0L));
    }

    /** Says that this source has caught up, and returns whether all have. */
    boolean catchUp() throws IOException {
        BitSet caughtUp = stagesIn(board.post(CAUGHT_UP + stage.name()), CAUGHT_UP);
        return stages.stream().allMatch(each -> caughtUp.get(each.index()) || !(each.head() instanceof Node.Read));
    }

    void checkpointing(long checkpoint) {
        mayBeStale = false;
        allHaveStarted = true;
        if (ended) {
            endedBy = Math.min(endedBy, checkpoint);
        }
    }

    void checkpointed(long checkpoint) throws IOException {
        if (isUnsealed() && checkpoint >= endedBy) {
            sealed = true;
            board.raise(LAST_SEAL, endedBy);
            board.post(SEALED + stage.name());
        }
    }

    private BitSet stagesIn(Set<String> facts, String kind) {
        BitSet found = new BitSet();
        stages.forEach(each -> found.set(each.index(), facts.contains(kind + each.name())));
        return found;
    }
}
