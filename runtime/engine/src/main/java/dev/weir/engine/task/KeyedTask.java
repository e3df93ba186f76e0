package dev.weir.engine.task;

import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.StateSpec;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.state.KeyScan;
import dev.weir.engine.state.Shard;
import dev.weir.error.PipelineException;
import dev.weir.function.Lifecycle;
import dev.weir.store.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One worker's part of a keyed stage: its share of the keys, and the operator that serves them. */
public final class KeyedTask {
    private final Stage stage;
    private final int worker;
    private final Clock clock;
    private final Chain chain;
    private final Shard shard;
    private final Alarms alarms;
    private final KeyedOperator operator;
    private final BoundEvents events;
    private final @Nullable Runnable lastCall;
    private final BitSet visitedGroups = new BitSet();
    private InputTime time;
    private @Nullable KeyScan scan;
    private long watermark = Time.NONE;
    private long nextWave;

    public KeyedTask(Setting setting, Stage stage, int worker) {
        Node.Keyed node = (Node.Keyed) stage.head();
        Channel anyInput = stage.inputs().get(0);
        this.stage = stage;
        this.worker = worker;
        this.clock = setting.clock();
        this.chain = new Chain(setting, stage, false);
        this.shard = new Shard(anyInput.keys(), setting.copies());
        this.alarms = new Alarms(stage.name(), shard, chain.frame);
        ShardContext context = new ShardContext(chain, stage, shard, alarms);
        chain.frame.describeOwnCallsBy(context::describeCall);
        this.operator = node.step().instantiate(context);
        this.lastCall = context.lastCall();
        this.events = context.copyOf(BoundEvents.class, BatchEvents.TEMPLATE, shard, chain.frame, alarms, anyInput);
        this.time = new InputTime(List.of(), Time.NONE, new long[0]);
        if (!shard.tableNames()
                .equals(node.states().stream().map(StateSpec::table).collect(Collectors.toSet()))) {
            throw new PipelineException("Step '" + stage.name() + "' must declare the same state in every instance.");
        }
    }

    public Shard shard() {
        return shard;
    }

    public Lifecycle operator() {
        return operator;
    }

    /**
     * Takes up where the last commit left off, once the shard is loaded.
     *
     * @param watermarks what each stage, by its index, had passed on
     */
    public void resume(long inputWatermark, long[] watermarks, BitSet visited) {
        shard.restored();
        time = new InputTime(stage.inputs(), inputWatermark, watermarks);
        watermark = watermarks[stage.index()];
        visitedGroups.or(visited);
    }

    public long nextWave() {
        return nextWave;
    }

    public boolean isReadyFor(Wave wave) {
        if (!wave.isSequenced()) {
            return false;
        }
        for (Channel input : stage.inputs()) {
            if (!input.fromSource() && !wave.isThrough(input.from())) {
                return false;
            }
        }
        return true;
    }

    public Result run(Wave wave) {
        nextWave++;
        return chain.run(wave, worker, result -> {
            takeEvents(wave);
            time.advance(wave);
            alarms.sweep(time.watermark(), wave.greatestTimestamp(), wave.orders.budget());
            result.hasBacklog =
                    alarms.hasDue(time.watermark()) || (time.watermark() == Time.END && !makeLastCalls(wave));
            shard.cursor().leave();

            long passedOn = Math.min(time.watermark(), alarms.hold());
            watermark = Math.max(watermark, result.hasBacklog ? Math.min(passedOn, Time.END - 1) : passedOn);
            result.watermark = watermark;
            if (wave.orders.commit() != null) {
                snapshot(wave.orders.commit(), result);
            }
            result.keys = shard.keyCount();
        });
    }

    private void takeEvents(Wave wave) {
        for (int input = 0; input < stage.inputs().size(); input++) {
            Channel channel = stage.inputs().get(input);
            for (int lane = 0; lane < wave.lanes(); lane++) {
                if (wave.result(channel.from(), lane) != null) {
                    Batch batch = wave.buffers.batch(channel, lane, worker);
                    long fireUpTo = channel.timed() ? time.settle(input, batch, wave.buffers.stamps(lane)) : Time.NONE;
                    events.bind(batch, shard.resolve(batch), fireUpTo);
                    operator.onEvents(events);
                }
            }
        }
    }

    /** Makes some of the calls that follow the end of input, and returns whether all are made. */
    private boolean makeLastCalls(Wave wave) {
        Runnable call = lastCall;
        if (call == null) {
            return true;
        }
        if (scan == null) {
            scan = shard.scan(visitedGroups);
        }
        scan.advance(wave.orders.budget(), slot -> {
            shard.cursor().select(slot);
            chain.frame.origin = Frame.NO_ORIGIN;
            chain.frame.timestamp = Time.NONE;
            call.run();
        });
        return scan.isDone();
    }

    private void snapshot(CommitScope scope, Result result) {
        long start = clock.nanos();
        List<Block> blocks = new ArrayList<>();
        shard.commit(scope, blocks::add);
        result.snapshot =
                new Result.Snapshot(blocks, shard.rowCount(), time.watermark(), (BitSet) visitedGroups.clone());
        // A smaller wave would not make this quicker, so it must not count toward the wave's pace.
        result.nanos -= clock.nanos() - start;
    }
}
