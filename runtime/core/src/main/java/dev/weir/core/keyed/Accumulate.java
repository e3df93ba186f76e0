package dev.weir.core.keyed;

import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

final class Accumulate implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Object zero;
    private final Folder<Object, Object> step;

    Accumulate(ValueState<Object> state, Object zero, Folder<Object, Object> step) {
        this.state = state;
        this.zero = zero;
        this.step = step;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        state.set(step.apply(state.getOrDefault(zero), event));
    }
}
