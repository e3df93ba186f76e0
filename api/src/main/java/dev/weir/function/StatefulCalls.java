package dev.weir.function;

import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;

/** Calls a function's protected method. It stands in this package for that access, and is copied per step. */
final class StatefulCalls implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final StatefulFunction<Object, Object, Object> function;
    /**
     * It is cast for each call, so that the JIT checks its class before the function runs. A check at {@code emit} would
     * keep the box of an emitted number from being removed.
     */
    private final Object out;

    StatefulCalls(StatefulFunction<Object, Object, Object> function, Output<Object> out) {
        this.function = function;
        this.out = out;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void onEvent(int input, Object key, Object event) throws Exception {
        function.onEvent(key, event, (Output<Object>) out);
    }
}
