package dev.weir.core.live;

import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.keyed.Publisher;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.function.Folder;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;

/**
 * Keeps an accumulator per group, from the elements of {@link ViewSteps#toGroups}.
 *
 * @param memberType the type of the keys of the state that is regrouped
 * @param gathers whether the one group is {@link #GATHERED}, which has a row even without members
 */
public record RegroupStep(
        LiveTable table,
        DataType<Object> memberType,
        Constant<?> zero,
        Folder<?, ?> add,
        Folder<?, ?> retract,
        boolean gathers)
        implements KeyedStep {
    /** The key under which a whole state is gathered. */
    public static final int GATHERED = 0;

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        ValueState<Object> totals = context.tables().value(table.name(), totalType());
        if (gathers) {
            context.atStartFor(GATHERED, () -> totals.set(totals.getOrDefault(zero.get())));
        }
        ValueState<Object> published = new Publisher(context, table).publish(totals);
        return context.copyOf(KeyedOperator.class, Regroup.TEMPLATE, this, context, published);
    }

    @SuppressWarnings("unchecked")
    private DataType<Object> totalType() {
        return (DataType<Object>) table.type();
    }
}
