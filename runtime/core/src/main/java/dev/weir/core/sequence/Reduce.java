package dev.weir.core.sequence;

import dev.weir.function.Merger;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

/** Folds with a key's first value in place of a zero. */
final class Reduce implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Merger<Object> merger;

    Reduce(ValueState<Object> state, Merger<Object> merger) {
        this.state = state;
        this.merger = merger;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        state.set(state.isPresent() ? merger.apply(state.getOrDefault(event), event) : event);
    }
}
