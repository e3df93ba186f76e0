package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.flink.LocalFlink.Backend;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.api.common.state.ValueState;

/** State that is changed in place. The heap backend hands out the stored object, so it needs no second look-up. */
record MutableState<T>(ValueState<T> state, Backend backend, Supplier<T> initial) {
    T get() throws IOException {
        T value = state.value();
        if (value == null) {
            value = initial.get();
            if (backend == Backend.HEAP) {
                state.update(value);
            }
        }
        return value;
    }

    void changed(T value) throws IOException {
        if (backend != Backend.HEAP) {
            state.update(value);
        }
    }
}
