package dev.weir.function;

import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;

/** Calls a function's protected method. It stands in this package for that access, and is copied per step. */
final class StatefulCalls implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final StatefulFunction<Object, Object, Object> function;
    private final Output<Object> out;

    StatefulCalls(StatefulFunction<Object, Object, Object> function, Output<Object> out) {
        this.function = function;
        this.out = out;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        function.onEvent(key, event, out);
    }
}
