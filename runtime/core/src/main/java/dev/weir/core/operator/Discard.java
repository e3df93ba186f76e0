package dev.weir.core.operator;

import org.jspecify.annotations.Nullable;

/** The end of an output that nothing reads. */
public enum Discard implements Receiver {
    INSTANCE;

    @Override
    public void accept(@Nullable Object key, Object value) {}

    @Override
    public boolean usesKey() {
        return false;
    }
}
