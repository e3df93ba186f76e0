package dev.weir.engine.task;

import dev.weir.core.operator.Peek;
import dev.weir.core.operator.Timeline;
import dev.weir.engine.state.Shard;
import dev.weir.state.ValueState;

/** Reads the shard of an earlier stage. The same worker owns a key in both, so nothing has to be sent or locked. */
@SuppressWarnings("unchecked") // the plan has matched the types
record ShardPeek(Shard shard) implements Peek {
    @Override
    public <T> ValueState<T> value(String table) {
        return (ValueState<T>) shard.handle(table);
    }

    @Override
    public <V> Timeline<V> timeline(String table) {
        return (Timeline<V>) shard.handle(table);
    }

    @Override
    public boolean select(Object key) {
        return shard.selectIfKnown(key);
    }
}
