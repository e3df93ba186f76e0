package dev.weir.core.live;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Timeline;
import dev.weir.core.state.StoredList;
import dev.weir.core.steps.Attempt;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;

/** Keeps all of each key's values, as a list in the table of the step's name. */
public record CollectStep(String table, DataType<Object> type) implements KeyedStep {
    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        StoredList<Object> values = new StoredList<>(context.tables().timeline(table, Timeline.Layout.POSITIONS, type));
        EventHandler handler = (input, key, value) -> values.add(value);
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, new Attempt(context), null);
    }
}
