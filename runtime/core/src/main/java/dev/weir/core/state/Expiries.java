package dev.weir.core.state;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;
import dev.weir.state.Expiry;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares the tables of one operator that may expire.
 *
 * <p>Reads check nothing. What has expired is removed by a timer, and a key's due timers fire before its next event.
 * Any other call that reads such a table must begin with {@link #catchUp}, since it may come ahead of that timer.
 */
public final class Expiries {
    private final KeyedContext context;
    private final Tables tables;
    private final Attempt attempt;
    private final List<Lifespan> lifespans = new ArrayList<>();

    public Expiries(KeyedContext context, Tables tables, Attempt attempt) {
        this.context = context;
        this.tables = tables;
        this.attempt = attempt;
    }

    public <T> ValueState<T> value(String table, DataType<T> type, @Nullable Expiry expiry) {
        return value(table, type, expiry, expired -> {});
    }

    /** @param onExpired is told of each value that expires, once it is gone */
    public <T> ValueState<T> value(String table, DataType<T> type, @Nullable Expiry expiry, Consumer<T> onExpired) {
        ValueState<T> state = tables.value(table, type);
        return expiry == null ? state : new ExpiringValue<>(state, lifespan(table, expiry), onExpired, true);
    }

    /** Gives undoing and expiry to a value that is kept elsewhere. Its rows expire only once they have been written. */
    public <T> ValueState<T> external(String name, ValueState<T> rows, @Nullable Expiry expiry) {
        ValueState<T> state = attempt.isUndoable() ? new UndoableValue<>(rows, attempt) : rows;
        return expiry == null ? state : new ExpiringValue<>(state, lifespan(name, expiry), expired -> {}, false);
    }

    public <K, V> MapState<K, V> map(
            String table, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry) {
        MapState<K, V> state = tables.map(table, keyType, valueType);
        return expiry == null ? state : new ExpiringMap<>(state, keyType, lifespan(table, expiry));
    }

    <V> Timeline<V> timeline(String table, Timeline.Layout layout, DataType<V> type, @Nullable Expiry expiry) {
        Timeline<V> state = tables.timeline(table, layout, type);
        return expiry == null ? state : new ExpiringTimeline<>(state, lifespan(table, expiry));
    }

    /** Removes all that has expired for the current key. */
    public void catchUp() {
        for (int index = 0; index < lifespans.size(); index++) {
            lifespans.get(index).expire();
        }
    }

    private Lifespan lifespan(String table, Expiry expiry) {
        Lifespan lifespan = new Lifespan(table, expiry, tables, context.call(), attempt);
        context.atStart(() -> attempt.run(lifespan::resume));
        lifespans.add(lifespan);
        return lifespan;
    }
}
