package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Origin;
import dev.weir.core.operator.Time;
import dev.weir.core.source.FeedTime;
import dev.weir.core.source.Piece;
import dev.weir.core.stage.Channel;
import dev.weir.core.stage.Senders;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.state.Keys;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A slice of the input on its way through the stages. A <em>lane</em> is one of its pieces in a source's stage, and a
 * worker in a keyed one.
 */
public final class Wave implements Senders {
    /**
     * What a wave is to do.
     *
     * @param stageOfPiece the source's stage for each of {@code pieces}
     * @param budget about how many records a chunk has, and so how many timers or keys a task should get through
     * @param listsChanges whether a commit of everything is to list its changes as well
     * @param commit set if every stage is to encode its state once it has done this wave
     * @param heldStages those that wait for a side input to be complete
     */
    public record Orders(
            List<Piece> pieces,
            List<Integer> stageOfPiece,
            int budget,
            long nowMillis,
            @Nullable CommitScope commit,
            boolean listsChanges,
            List<Read> reads,
            BitSet heldStages) {}

    final long number;
    final Orders orders;
    final Buffers buffers;

    /** Records of earlier waves, for which steps have done work in this one. */
    final List<Origin> recalled = Collections.synchronizedList(new ArrayList<>());

    /** By stage, the changes to its side inputs. The first worker to need them puts them in order for all. */
    final Map<Integer, List<Replicas.Pending>> sideChanges = new ConcurrentHashMap<>();

    /** By stage and lane; a task publishes its work by setting its result. */
    private final AtomicReferenceArray<@Nullable Result> results;

    private final int lanes;
    private final long[] sourceWatermarks;
    private final long[] sourceReaches;
    private final long[] sourceGreatestTimestamps;
    private final BitSet idleSources = new BitSet();

    /** Set once the pieces are parsed and accounted for, which is when keyed stages may take them. */
    private volatile boolean sequenced;

    public Wave(long number, Orders orders, Buffers buffers, int stages, int workers) {
        this.number = number;
        this.orders = orders;
        this.buffers = buffers;
        this.lanes = workers;
        this.results = new AtomicReferenceArray<>(stages * workers);
        this.sourceWatermarks = new long[stages];
        this.sourceReaches = new long[stages];
        this.sourceGreatestTimestamps = new long[stages];
    }

    public long number() {
        return number;
    }

    public Orders orders() {
        return orders;
    }

    public Buffers buffers() {
        return buffers;
    }

    /** Null until that task is done. */
    public @Nullable Result result(int stage, int lane) {
        return results.get(stage * lanes + lane);
    }

    void publish(int stage, int lane, Result result) {
        results.set(stage * lanes + lane, result);
    }

    public boolean isParsed() {
        for (int lane = 0; lane < orders.pieces().size(); lane++) {
            if (result(orders.stageOfPiece().get(lane), lane) == null) {
                return false;
            }
        }
        return true;
    }

    /** Notes where a source's time stands after this wave. */
    public void setTime(int sourceStage, FeedTime time) {
        sourceWatermarks[sourceStage] = time.watermark();
        sourceReaches[sourceStage] = time.reach();
        idleSources.set(sourceStage, time.isIdle());
        sourceGreatestTimestamps[sourceStage] = time.greatestTimestamp();
    }

    public void markSequenced() {
        sequenced = true;
    }

    public boolean isSequenced() {
        return sequenced;
    }

    /** Whether every worker has done a keyed stage. */
    public boolean isThrough(int keyedStage) {
        for (int lane = 0; lane < lanes; lane++) {
            if (result(keyedStage, lane) == null) {
                return false;
            }
        }
        return true;
    }

    /** The watermark that a stage passes on after this wave, which it must be through. */
    public long watermarkOf(int stage, boolean isSource) {
        if (isSource) {
            return sourceWatermarks[stage];
        }
        return leastOnAllWorkers(stage, false);
    }

    @Override
    public long watermarkOf(Channel channel) {
        return channel.entersLoop()
                ? leastOnAllWorkers(channel.from(), true)
                : watermarkOf(channel.from(), channel.fromSource());
    }

    private long leastOnAllWorkers(int keyedStage, boolean intoLoop) {
        long least = Time.END;
        for (int lane = 0; lane < lanes; lane++) {
            Result result = requireNonNull(result(keyedStage, lane));
            least = Math.min(least, intoLoop ? result.watermarkIntoLoop : result.watermark);
        }
        return least;
    }

    @Override
    public long reachOf(Channel channel) {
        return channel.fromSource() ? sourceReaches[channel.from()] : requireNonNull(result(channel.from(), 0)).reach;
    }

    @Override
    public long greatestTimestampOf(Channel channel) {
        if (channel.fromSource()) {
            return sourceGreatestTimestamps[channel.from()];
        }
        long greatest = Time.NONE;
        for (int lane = 0; lane < lanes; lane++) {
            greatest = Math.max(greatest, requireNonNull(result(channel.from(), lane)).greatestTimestamp);
        }
        return greatest;
    }

    @Override
    public boolean isIdle(Channel channel) {
        return channel.fromSource()
                ? idleSources.get(channel.from())
                : onAllWorkers(channel.from(), result -> result.timeIsIdle);
    }

    /** See {@link Result#keptUpWithClock}. A source has no timers. */
    boolean keptUpWithClock(Channel channel) {
        return channel.fromSource() || onAllWorkers(channel.from(), result -> result.keptUpWithClock);
    }

    /** See {@link Result#behindClock}. */
    boolean isBehindClock(Channel channel) {
        return !channel.fromSource() && !onAllWorkers(channel.from(), result -> !result.behindClock);
    }

    private boolean onAllWorkers(int keyedStage, Predicate<Result> condition) {
        for (int lane = 0; lane < lanes; lane++) {
            if (!condition.test(requireNonNull(result(keyedStage, lane)))) {
                return false;
            }
        }
        return true;
    }

    /** The keys of the rows that a lane, whose task must be done, has sent to a worker. */
    public Keys keysSent(Channel channel, int lane, int owner) {
        return buffers.batch(channel, lane, owner);
    }

    /** The events of such a lane that were combined into those rows, beyond one for each. */
    public Savings savings(Channel channel, int lane) {
        return buffers.savings(channel, lane);
    }

    public int lanes() {
        return lanes;
    }
}
