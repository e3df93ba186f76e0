package dev.weir.move;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.flink.job.Snapshots;
import dev.weir.flink.task.Layout;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.SavepointKeyedStateHandle;
import org.apache.flink.util.function.ThrowingConsumer;

/** What all subtasks of one of Weir's operators left in a savepoint or a checkpoint. */
final class SavedOperator {

    /** About how much heap a byte of the heap backend's checkpoint takes, at most, once it is restored and decoded. */
    private static final int HEAP_PER_BYTE = 40;

    private final OperatorState saved;
    private final Backends backends;

    private SavedOperator(OperatorState saved, Backends backends) {
        this.saved = saved;
        this.backends = backends;
    }

    /** Other operators are passed over, and their serializers never loaded. */
    static List<SavedOperator> allIn(Path savepoint, Backends backends) throws IOException {
        Collection<OperatorState> all = Snapshots.metadataIn(savepoint).getOperatorStates();
        if (all.stream().anyMatch(SavedOperator::hasFinished)) {
            throw new WeirException("The job had begun to shut down when " + savepoint + " was taken, and Flink keeps"
                    + " no state of a task that has finished. Name an earlier checkpoint, or a savepoint.");
        }
        List<SavedOperator> own = all.stream()
                .map(operator -> new SavedOperator(operator, backends))
                .filter(operator -> operator.lists().stream()
                        .anyMatch(handle ->
                                handle.getStateNameToPartitionOffsets().containsKey(Layout.FORMAT)))
                .toList();
        if (own.isEmpty()) {
            throw new WeirException("The savepoint " + savepoint
                    + " holds no state of Weir's. Name one of a job that ran a Weir pipeline.");
        }
        return own;
    }

    private static boolean hasFinished(OperatorState operator) {
        return operator.isFullyFinished() || operator.getStates().stream().anyMatch(OperatorSubtaskState::isFinished);
    }

    int keyGroups() {
        return saved.getMaxParallelism();
    }

    /** Its notes and broadcast tables. The caller closes the result. */
    OperatorStateBackend openStore() throws IOException {
        return Backends.ofOperator(lists());
    }

    private List<OperatorStateHandle> lists() {
        return saved.getStates().stream()
                .flatMap(subtask -> subtask.getManagedOperatorState().stream())
                .toList();
    }

    /** Opens its keyed state, a part at a time. */
    void forEachPart(DataType<?> keyType, ThrowingConsumer<AbstractKeyedStateBackend<Object>, Exception> work)
            throws Exception {
        for (OperatorSubtaskState subtask : saved.getStates()) {
            for (KeyedStateHandle handle : subtask.getManagedKeyedState()) {
                if (handle instanceof SavepointKeyedStateHandle || handle instanceof IncrementalKeyedStateHandle) {
                    backends.onDisk(keyType, keyGroups(), handle.getKeyGroupRange(), List.of(handle), work);
                } else if (handle instanceof KeyGroupsStateHandle) {
                    for (KeyGroupRange slice : slicesOf(handle)) {
                        Backends.onHeap(
                                keyType,
                                keyGroups(),
                                slice,
                                List.of(requireNonNull(handle.getIntersection(slice))),
                                work);
                    }
                } else {
                    throw new WeirException(
                            "This checkpoint is neither the heap backend's nor RocksDB's. Take a savepoint in the canonical format, and name that.");
                }
            }
        }
    }

    /** Ranges that each fit a quarter of the heap, if the keys are spread evenly. */
    private static List<KeyGroupRange> slicesOf(KeyedStateHandle handle) {
        KeyGroupRange range = handle.getKeyGroupRange();
        long count = 1
                + handle.getStateSize() * HEAP_PER_BYTE / (Runtime.getRuntime().maxMemory() / 4);
        int width = (int) Math.max(1, range.getNumberOfKeyGroups() / count);
        return IntStream.iterate(
                        range.getStartKeyGroup(), first -> first <= range.getEndKeyGroup(), first -> first + width)
                .mapToObj(first -> KeyGroupRange.of(first, Math.min(first + width - 1, range.getEndKeyGroup())))
                .toList();
    }
}
