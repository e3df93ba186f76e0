package dev.weir.core.live;

import dev.weir.core.keyed.LiveTable;
import dev.weir.core.keyed.Publisher;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.plan.StateSpec;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.util.Map;

/** Gathers a state's entries in one map, from the elements of {@link ViewSteps#toGroups}. */
public record SingletonStep(LiveTable table, DataType<Object> keyType, DataType<Object> valueType)
        implements KeyedStep {
    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        MapState<Object, Object> entries = context.tables().map(table.name(), keyType, valueType);
        // Snapshots visit the keys that hold state, and an empty map is none.
        ValueState<Boolean> exists = context.tables().value(StateSpec.upkeep("exists", table.name()), DataType.BOOLEAN);
        context.atStartFor(RegroupStep.GATHERED, () -> exists.set(true));
        Publisher publisher = new Publisher(context, table);
        publisher.takeSnapshots(entries::toMap);
        return events -> {
            // A change holds two copies of the map, so a whole batch makes only one.
            Map<Object, Object> before = null;
            for (int row = 0; row < events.size(); row++) {
                events.select(row);
                if (row == 0 && publisher.isFollowed()) {
                    before = entries.toMap();
                }
                apply((Entry<?, ?>) events.value(row), entries, context);
                if (row == events.size() - 1 && before != null) {
                    publisher.changed(before, entries.toMap());
                }
                events.finish();
            }
        };
    }

    private static void apply(Entry<?, ?> move, MapState<Object, Object> entries, KeyedContext context) {
        Object value = ((Change<?>) move.value()).after().orElse(null);
        if (value != null) {
            try {
                entries.put(move.key(), value);
                return;
            } catch (RuntimeException doesNotFit) {
                context.fail(value, doesNotFit);
            }
        }
        entries.remove(move.key());
    }
}
