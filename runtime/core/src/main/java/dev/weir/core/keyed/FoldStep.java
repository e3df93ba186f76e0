package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Receiver;
import dev.weir.core.state.Expiries;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.Expiry;
import dev.weir.state.ValueState;
import dev.weir.type.ListType;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Keeps an accumulator per key: count, aggregate and fold. */
public final class FoldStep implements KeyedStep {
    /** The output that carries each key's last value. */
    public static final String AT_END = "at end";

    /** The output that carries each value that expires. */
    public static final String EXPIRED = "expired";

    private final String table;
    private final Constant<?> zero;
    private final Folder<?, ?> step;
    private final @Nullable Expiry expiry;

    public FoldStep(String table, Constant<?> zero, Folder<?, ?> step, @Nullable Expiry expiry) {
        this.table = table;
        this.zero = zero;
        this.step = step;
        this.expiry = expiry;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        CurrentCall call = context.call();
        Attempt attempt = new Attempt(context);
        // The write is a call's last act, so a failing call leaves nothing to undo.
        Expiries tables = new Expiries(context, context.tables(), attempt);
        Receiver expired = context.output(EXPIRED);
        ValueState<?> state = tables.value(table, zero.type(), expiry, value -> expired.accept(call.key(), value));
        Receiver atEnd = context.output(AT_END);
        if (atEnd != Discard.INSTANCE) {
            context.atEnd(() -> {
                tables.catchUp();
                if (state.isPresent()) {
                    atEnd.accept(call.key(), requireNonNull(state.get()));
                }
            });
        }
        // Comparing references would force the JIT to allocate the numbers and records that it otherwise optimizes
        // away. With an expiry, an event that changes nothing must still count as a write.
        MethodHandles.Lookup template =
                zero.type() instanceof ListType && expiry == null ? AccumulateIfChanged.TEMPLATE : Accumulate.TEMPLATE;
        EventHandler handler = context.copyOf(EventHandler.class, template, state, zero.get(), step);
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, attempt, null);
    }
}
