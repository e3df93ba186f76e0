package dev.weir.core.state;

import dev.weir.core.operator.Time;
import dev.weir.state.ValueState;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class ExpiringValue<T> implements ValueState<T>, Lifespan.Rows {
    private static final Long UNWRITTEN = Time.END;

    private final ValueState<T> state;
    private final Lifespan lifespan;
    private final Consumer<T> onExpired;
    private final boolean adopts;
    private final ValueState<Long> written;

    /** @param adopts whether values that have no write time get one when the run starts */
    ExpiringValue(ValueState<T> state, Lifespan lifespan, Consumer<T> onExpired, boolean adopts) {
        this.adopts = adopts;
        this.state = state;
        this.lifespan = lifespan;
        this.onExpired = onExpired;
        this.written = lifespan.declareWriteTime();
        lifespan.govern(this);
    }

    @Override
    public @Nullable T get() {
        return state.get();
    }

    @Override
    public T getOrDefault(T fallback) {
        return state.getOrDefault(fallback);
    }

    @Override
    public boolean isPresent() {
        return state.isPresent();
    }

    @Override
    public void set(T value) {
        state.set(value);
        long time = lifespan.writeTime();
        long before = oldest();
        if (before == Time.END) {
            written.set(time);
            lifespan.cover(time);
        } else if (before < time) {
            written.set(time);
        }
    }

    @Override
    public void clear() {
        state.clear();
        written.clear();
        lifespan.release();
    }

    @Override
    public long oldest() {
        return written.getOrDefault(UNWRITTEN);
    }

    @Override
    public void dropOldest() {
        T expired = state.get();
        clear();
        // Someone else may have deleted an external row.
        if (expired != null) {
            onExpired.accept(expired);
        }
    }

    @Override
    public void adopt(long time) {
        if (adopts && state.isPresent() && !written.isPresent()) {
            written.set(time);
        }
    }
}
