package dev.weir.flink.stage;

import dev.weir.core.operator.Background;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Outside;
import dev.weir.core.operator.Peek;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.outage.Outages;
import dev.weir.core.stage.Callbacks;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Setting;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Serves a keyed operator from one subtask's shard. Splittable work stays with the subtask that it was dealt to. */
final class ShardContext extends Chain.Context implements Callbacks.Collector, Background, Outside {
    private static final long WORK_NANOS = Duration.ofMillis(20).toNanos();

    private final Callbacks callbacks = new Callbacks();
    private final KeyedStage operator;
    private final Setting setting;
    private final Shard shard;
    private final CurrentCall call;
    private boolean isTimingWork;
    private long workSinceNanos;

    ShardContext(KeyedStage operator, Setting setting, Shard shard, CurrentCall call) {
        super(operator.chain, operator.stage.node());
        this.operator = operator;
        this.setting = setting;
        this.shard = shard;
        this.call = call;
    }

    void beginWork() {
        isTimingWork = false;
    }

    @Override
    public Callbacks callbacks() {
        return callbacks;
    }

    @Override
    public Tables tables() {
        return shard;
    }

    @Override
    public CurrentCall call() {
        return call;
    }

    @Override
    public Background background() {
        return this;
    }

    @Override
    public Outside outside() {
        return this;
    }

    @Override
    public Peek peek(String step) {
        return new CopyPeek(shard);
    }

    @Override
    public void select(Object key) {
        shard.cursor().select(key);
    }

    @Override
    public void wakeUp() {
        operator.wakeUp();
    }

    @Override
    public long clockMillis() {
        return setting.nowMillis();
    }

    @Override
    public boolean isOutOfTime() {
        if (!isTimingWork) {
            isTimingWork = true;
            workSinceNanos = System.nanoTime();
        }
        return System.nanoTime() - workSinceNanos > WORK_NANOS;
    }

    @Override
    public boolean hasIdlePeer() {
        return false;
    }

    @Override
    public void handToIdlePeer(Object value) {
        throw new IllegalStateException("No peer is idle.");
    }

    @Override
    public void outlast(Outages.Exchange exchange) throws IOException {
        operator.outlast("Step '" + operator.name() + "'", exchange);
    }

    @Override
    public List<Object> keysOfNextTimers(int limit) {
        List<Object> keys = new ArrayList<>();
        for (TimeDomain domain : TimeDomain.values()) {
            shard.timers(domain).peek(limit, keys::add);
        }
        return keys;
    }

    /** Copies are tables of the reader's own, and so point at its key already. */
    @SuppressWarnings("unchecked") // the plan has matched the types
    private record CopyPeek(Shard shard) implements Peek {
        @Override
        public <T> ValueState<T> value(String table) {
            return (ValueState<T>) shard.copyOf(table);
        }

        @Override
        public <V> Timeline<V> timeline(String table) {
            return (Timeline<V>) shard.copyOf(table);
        }

        @Override
        public boolean select(Object key) {
            return true;
        }
    }
}
