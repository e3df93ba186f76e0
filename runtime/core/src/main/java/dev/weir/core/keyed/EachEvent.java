package dev.weir.core.keyed;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.steps.Attempt;
import dev.weir.function.FunctionContext;
import dev.weir.function.Lifecycle;
import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Hands a batch to a handler one event at a time. This is the hot loop of a keyed step, and is copied per step. */
public final class EachEvent implements KeyedOperator {
    public static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final EventHandler handler;
    private final Attempt attempt;
    private final @Nullable Lifecycle function;

    /** @param function this worker's instance of the user's function, if it has its own */
    EachEvent(EventHandler handler, Attempt attempt, @Nullable Lifecycle function) {
        this.handler = handler;
        this.attempt = attempt;
        this.function = function;
    }

    @Override
    public void onEvents(Events events) {
        int size = events.size();
        for (int row = 0; row < size; row++) {
            events.select(row);
            try {
                if (!handler.takeQuickly(events.input(row), events.value(row))) {
                    handler.onEvent(events.input(row), events.key(row), events.value(row));
                }
            } catch (Throwable cause) {
                attempt.refuse(new Arrival(events.input(row), events.key(row), events.value(row)), cause);
            }
            attempt.end();
            events.finish();
        }
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        if (function != null) {
            function.open(context);
        }
    }

    @Override
    public void close() throws Exception {
        attempt.close();
        if (function != null) {
            function.close();
        }
    }
}
