package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Receiver;
import dev.weir.state.ValueState;
import dev.weir.stream.Change;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A state that reports each write to its {@link Publisher}. Copied per step. */
final class PublishedValue implements ValueState<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Publisher publisher;
    private final CurrentCall call;
    private final Receiver followers;
    private final boolean usesKey;

    PublishedValue(ValueState<Object> state, Publisher publisher, CurrentCall call, Receiver followers) {
        this.call = call;
        this.followers = followers;
        this.usesKey = followers.usesKey();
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
        if (!state.isPresent()) {
            state.set(value);
            publisher.changed(null, state.get());
            return;
        }
        // This path has no object that might be null, so the JIT can remove them all.
        Object before = state.getOrDefault(value);
        state.set(value);
        // What is stored may be a copy, and it is that which a later change takes back.
        Change<Object> change = new Change<>(Optional.of(before), Optional.of(state.getOrDefault(value)));
        followers.accept(usesKey ? call.key() : null, change);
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
