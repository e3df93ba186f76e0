package dev.weir.core.live;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.steps.Attempt;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import dev.weir.stream.Change;
import dev.weir.type.DataType;

/** Reads the changes of a view, and keeps and passes on the first value that each key has in it. */
public record ThresholdStep(String table, DataType<Object> type) implements KeyedStep {
    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        ValueState<Object> first = context.tables().value(table, type);
        Receiver next = context.output(StepContext.MAIN);
        EventHandler handler = (input, key, change) -> {
            Object value = ((Change<?>) change).after().orElse(null);
            if (value != null && !first.isPresent()) {
                first.set(value);
                next.accept(key, value);
            }
        };
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, new Attempt(context), null);
    }
}
