package dev.weir.function;

import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;

/** What {@link StatefulCalls} is to a function of one input. */
final class TwoInputCalls implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final TwoInputFunction<Object, Object, Object, Object> function;
    private final Object out;

    TwoInputCalls(TwoInputFunction<Object, Object, Object, Object> function, Output<Object> out) {
        this.function = function;
        this.out = out;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void onEvent(int input, Object key, Object event) throws Exception {
        if (input == 0) {
            function.onLeft(key, event, (Output<Object>) out);
        } else {
            function.onRight(key, event, (Output<Object>) out);
        }
    }
}
