package dev.weir.core.sequence;

import dev.weir.core.operator.Receiver;
import dev.weir.function.Mapper;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

/** Emits an event if its key has no row yet, and gives it one. */
final class PassFirst implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Mapper<Object, Object> row;
    private final Receiver out;

    PassFirst(ValueState<Object> state, Mapper<Object, Object> row, Receiver out) {
        this.state = state;
        this.row = row;
        this.out = out;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        if (!state.isPresent()) {
            state.set(row.apply(event));
            out.accept(key, event);
        }
    }
}
