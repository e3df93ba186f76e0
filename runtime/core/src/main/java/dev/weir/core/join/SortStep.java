package dev.weir.core.join;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.steps.Attempt;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;

/** Puts each key's elements in order of their timestamps. */
public record SortStep(String name, DataType<?> type) implements KeyedStep {
    @Override
    public boolean defersResults() {
        return true;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        EventHandler sorter = context.copyOf(EventHandler.class, Sorter.TEMPLATE, this, context);
        // Only storing an element can fail, and that comes first, so a failing call leaves nothing to undo.
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, sorter, new Attempt(context), null);
    }
}
