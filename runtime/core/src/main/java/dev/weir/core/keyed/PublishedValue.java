package dev.weir.core.keyed;

import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** A state that reports each write to its {@link Publisher}. Copied per step. */
final class PublishedValue implements ValueState<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Publisher publisher;

    PublishedValue(ValueState<Object> state, Publisher publisher) {
        this.state = state;
        this.publisher = publisher;
    }

    @Override
    public @Nullable Object get() {
        return state.get();
    }

    @Override
    public Object getOrDefault(Object fallback) {
        return state.getOrDefault(fallback);
    }

    @Override
    public boolean isPresent() {
        return state.isPresent();
    }

    @Override
    public void set(Object value) {
        Object before = state.get();
        state.set(value);
        // What is stored may be a copy, and it is that which a later change takes back.
        publisher.changed(before, state.get());
    }

    @Override
    public void clear() {
        Object before = state.get();
        if (before != null) {
            state.clear();
            publisher.changed(before, null);
        }
    }
}
