package dev.weir.window;

import dev.weir.function.Output;
import dev.weir.spi.WindowHandler;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

/** Calls a function's protected methods. It stands in this package for that access, and is copied per step. */
final class WindowCalls implements WindowHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final WindowFunction<Object, Object, Object> function;
    private final Output<Object> out;

    WindowCalls(WindowFunction<Object, Object, Object> function, Output<Object> out) {
        this.function = function;
        this.out = out;
    }

    @Override
    public void locateBy(Supplier<?> currentWindow) {
        function.currentWindow = currentWindow;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        function.onEvent(key, event, out);
    }

    @Override
    public void onExpiry(Object key) throws Exception {
        function.onExpiry(key, out);
    }
}
