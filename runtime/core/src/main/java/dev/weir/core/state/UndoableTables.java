package dev.weir.core.state;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;
import dev.weir.state.MapState;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;

/** Tables whose changes are taken back when the call that made them fails. */
public final class UndoableTables implements Tables {
    private final Tables tables;
    private final Attempt attempt;

    private UndoableTables(Tables tables, Attempt attempt) {
        this.tables = tables;
        this.attempt = attempt;
    }

    /** Returns the runner's own tables where a failure stops the run anyway. */
    public static Tables of(KeyedContext context, Attempt attempt) {
        return attempt.isUndoable() ? new UndoableTables(context.tables(), attempt) : context.tables();
    }

    @Override
    public <T> ValueState<T> value(String table, DataType<T> type) {
        return new UndoableValue<>(tables.value(table, type), attempt);
    }

    @Override
    public <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType) {
        return new UndoableMap<>(tables.map(table, keyType, valueType), attempt);
    }

    @Override
    public <V> Timeline<V> timeline(String table, Timeline.Layout layout, DataType<V> type) {
        return new UndoableTimeline<>(tables.timeline(table, layout, type), attempt);
    }

    @Override
    public void expect(String timeline, Timeline.Reach reach) {
        tables.expect(timeline, reach);
    }

    @Override
    public Alarm timer(String table, TimeDomain domain, Runnable callback) {
        return new UndoableAlarm(tables.timer(table, domain, callback), attempt);
    }

    @Override
    public <K, V> MapState<K, V> broadcast(String table, DataType<K> keyType, DataType<V> valueType) {
        return tables.broadcast(table, keyType, valueType);
    }
}
