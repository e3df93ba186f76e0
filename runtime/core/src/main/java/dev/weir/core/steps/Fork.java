package dev.weir.core.steps;

import dev.weir.core.operator.Receiver;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

final class Fork implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Receiver first;
    private final Receiver second;
    private final boolean usesKey;

    Fork(Receiver first, Receiver second) {
        this.first = first;
        this.second = second;
        this.usesKey = first.usesKey() || second.usesKey();
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        first.accept(key, value);
        second.accept(key, value);
    }

    @Override
    public boolean usesKey() {
        return usesKey;
    }
}
