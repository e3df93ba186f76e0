package dev.weir.engine.task;

import dev.weir.core.operator.KeyedContext;
import dev.weir.engine.state.Shard;
import dev.weir.engine.state.Timer;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** Serves a keyed operator from one worker's shard. */
final class ShardContext extends Chain.Context implements KeyedContext {
    private final Shard shard;
    private final Frame frame;
    private final Alarms alarms;
    private @Nullable Runnable atEnd;

    ShardContext(Chain chain, Stage stage, Shard shard, Alarms alarms) {
        super(chain, stage.node());
        this.shard = shard;
        this.frame = chain.frame;
        this.alarms = alarms;
    }

    /** The call that the operator wants for each key at the end of input, if any. */
    @Nullable
    Runnable lastCall() {
        return atEnd;
    }

    /** Names a call that no record brought about. */
    String describeCall() {
        Timer timer = alarms.firing();
        return (timer == null ? "the end of input" : "timer '" + timer.name() + "'") + " for key " + key();
    }

    @Override
    public <T> ValueState<T> value(String table, DataType<T> type) {
        return shard.value(table, type);
    }

    @Override
    public <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType) {
        return shard.map(table, keyType, valueType);
    }

    @Override
    public KeyTimer eventTimer(String table, Runnable callback) {
        return shard.eventTimer(table, callback);
    }

    @Override
    public void atEnd(Runnable callback) {
        atEnd = callback;
    }

    @Override
    public Object key() {
        return shard.key(shard.cursor().slot());
    }

    @Override
    public long timestamp() {
        return frame.timestamp;
    }

    @Override
    public long watermark() {
        return alarms.firing() == null ? frame.watermark : Math.max(frame.watermark, frame.timestamp);
    }

    @Override
    public boolean isPastLastEvent() {
        return alarms.isPastLastEvent();
    }
}
