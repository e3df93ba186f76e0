package dev.weir.core.live;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.keyed.Publisher;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.steps.Attempt;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a join of states. A change on either side only says which key to read again, so neither side is copied, and a
 * row never mixes one side's new value with the other's old one.
 */
public record StateJoinStep(LiveTable table, Probe joined) implements KeyedStep {
    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        Probe.Reader reader = joined.open(context);
        ValueState<Object> rows =
                new Publisher(context, table).publish(context.tables().value(table.name(), table.type()));
        EventHandler handler = (input, key, change) -> {
            try {
                store(rows, reader.read(key));
            } catch (Exception cause) {
                context.fail(change, cause);
                // The old row would pass for a current one.
                rows.clear();
            }
        };
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, new Attempt(context), null);
    }

    private static void store(ValueState<Object> rows, @Nullable Object row) {
        if (row == null) {
            rows.clear();
        } else {
            rows.set(row);
        }
    }
}
