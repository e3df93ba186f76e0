package dev.weir.flink.sink;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.flink.task.Board;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the sinks' writers tell the stages, against the flow. Each piece of news is the number of a checkpoint, and so stays
 * true after a failover.
 */
public final class Deliveries {
    static final String DELIVERED = "delivered by ";
    static final String REFUSED = "refused";
    static final String FULL = "full";

    private static final long POLL_MILLIS = 50;

    private final Board board;
    private final List<String> sinks;
    private final List<String> externalSinks;
    private final long pollNanos;
    private final long restored;
    private long lastBarrier;
    private long fullUntil;
    private long pollAtNanos = System.nanoTime();

    /** @param restored the checkpoint that the subtask starts from, or 0 */
    public Deliveries(Board board, Plan plan, int lanes, long restored) {
        this.board = board;
        this.sinks = plan.nodes().stream()
                .filter(Node.Write.class::isInstance)
                .map(Node::name)
                .toList();
        this.externalSinks = sinks.stream()
                .filter(name -> name.startsWith(Node.Write.EXTERNAL_STATE))
                .toList();
        // The JobManager answers all subtasks, so the more there are, the less often each asks.
        this.pollNanos = TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS + lanes);
        this.restored = restored;
        this.lastBarrier = restored;
    }

    /**
     * @param delivered the databases of external state have all that was sent up to this checkpoint
     * @param refused the latest checkpoint of whose output they refused some
     */
    public record External(long delivered, long refused) {}

    public boolean hasExternalState() {
        return !externalSinks.isEmpty();
    }

    public External external() throws IOException {
        Map<String, Long> levels = board.levels();
        return new External(leastOf(externalSinks, levels), levels.getOrDefault(REFUSED, 0L));
    }

    /** Whether the databases of external state hold all that the restored checkpoint owed them, and so may be read. */
    public boolean isRedone() throws IOException {
        return !hasExternalState() || external().delivered() >= restored;
    }

    /** Whether every sink has delivered its output up to a checkpoint. */
    public boolean haveReached(long checkpoint) throws IOException {
        return leastOf(sinks, board.levels()) >= checkpoint;
    }

    public void noteBarrier(long checkpoint) {
        lastBarrier = checkpoint;
    }

    /** Whether a source may read on. A writer cannot push back by itself, since the barrier is behind what it would refuse. */
    public boolean haveRoom() {
        return fullUntil <= lastBarrier;
    }

    /** Now and then asks whether a writer is full. A source that reads nothing has no need to. */
    public void noteReading() throws IOException {
        if (!sinks.isEmpty() && System.nanoTime() - pollAtNanos >= 0) {
            fullUntil = board.levels().getOrDefault(FULL, 0L);
            pollAtNanos = System.nanoTime() + pollNanos;
        }
    }

    private static long leastOf(List<String> names, Map<String, Long> levels) {
        return names.stream()
                .mapToLong(name -> levels.getOrDefault(DELIVERED + name, -1L))
                .min()
                .orElse(Long.MAX_VALUE);
    }
}
