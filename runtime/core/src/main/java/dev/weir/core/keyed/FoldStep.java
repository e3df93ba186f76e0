package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Receiver;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import dev.weir.type.ListType;
import java.lang.invoke.MethodHandles;

/** Keeps an accumulator per key: count, aggregate and fold. */
public final class FoldStep implements KeyedStep {
    /** The output that carries each key's last value. */
    public static final String AT_END = "at end";

    private final String table;
    private final Constant<?> zero;
    private final Folder<?, ?> step;

    public FoldStep(String table, Constant<?> zero, Folder<?, ?> step) {
        this.table = table;
        this.zero = zero;
        this.step = step;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        // The write is a call's last act, so a failing call leaves nothing to undo.
        ValueState<?> state = context.tables().value(table, zero.type());
        Receiver atEnd = context.output(AT_END);
        if (atEnd != Discard.INSTANCE) {
            CurrentCall call = context.call();
            context.atEnd(() -> atEnd.accept(call.key(), requireNonNull(state.get())));
        }
        // Comparing references would force the JIT to allocate the numbers and records that it otherwise optimizes
        // away.
        MethodHandles.Lookup template =
                zero.type() instanceof ListType ? AccumulateIfChanged.TEMPLATE : Accumulate.TEMPLATE;
        EventHandler handler = context.copyOf(EventHandler.class, template, state, zero.get(), step);
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, new Attempt(context), null);
    }
}
