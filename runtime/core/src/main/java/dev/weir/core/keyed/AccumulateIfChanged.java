package dev.weir.core.keyed;

import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

/** Like {@link Accumulate}, but writes nothing when the step returns what is stored, as that of a top N mostly does. */
final class AccumulateIfChanged implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Object zero;
    private final Folder<Object, Object> step;

    AccumulateIfChanged(ValueState<Object> state, Object zero, Folder<Object, Object> step) {
        this.state = state;
        this.zero = zero;
        this.step = step;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void onEvent(int input, Object key, Object event) throws Exception {
        Object next = step.apply(state.getOrDefault(zero), event);
        if (next != state.get()) {
            state.set(next);
        }
    }
}
