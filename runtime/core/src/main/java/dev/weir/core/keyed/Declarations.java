package dev.weir.core.keyed;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Receiver;
import dev.weir.core.plan.StateSpec;
import dev.weir.error.WeirException;
import dev.weir.spi.ClassCopies;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns which tables a step declares, by instantiating it against handles that do nothing but refuse. */
public final class Declarations implements KeyedContext {
    /** Nothing here runs hot, so all steps can share one copy of each class. */
    private static final ClassCopies COPIES = new ClassCopies();

    private final List<StateSpec> states = new ArrayList<>();

    Declarations() {}

    public static List<StateSpec> of(KeyedStep step) {
        Declarations declarations = new Declarations();
        step.instantiate(declarations);
        return List.copyOf(declarations.states);
    }

    /** The error for a handle that is used when there is no current key. */
    public static WeirException outsideCall() {
        return new WeirException("State, timers and output can be used only while an event or a timer is being"
                + " handled: not in a constructor, in open or close, or after the call has returned.");
    }

    @Override
    public <T> ValueState<T> value(String table, DataType<T> type) {
        return declare(new StateSpec(table, StateSpec.Kind.VALUE, null, type), ValueState.class);
    }

    @Override
    public <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType) {
        KeyEquality.of(keyType);
        return declare(new StateSpec(table, StateSpec.Kind.MAP, keyType, valueType), MapState.class);
    }

    @Override
    public KeyTimer eventTimer(String table, Runnable callback) {
        return declare(new StateSpec(table, StateSpec.Kind.EVENT_TIMER, null, DataType.LONG), KeyTimer.class);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <H> H declare(StateSpec state, Class<?> handle) {
        states.add(state);
        return (H) Proxy.newProxyInstance(handle.getClassLoader(), new Class<?>[] {handle}, (self, method, values) -> {
            throw outsideCall();
        });
    }

    @Override
    public void atEnd(Runnable callback) {}

    @Override
    public Receiver output(String name) {
        return Discard.INSTANCE;
    }

    @Override
    public boolean hasSideOutputs() {
        return false;
    }

    @Override
    public <T> T copyOf(Class<T> supertype, MethodHandles.Lookup template, @Nullable Object... arguments) {
        return COPIES.create(supertype, template, Declarations.class, arguments);
    }

    @Override
    public boolean setsAside() {
        return false;
    }

    @Override
    public void fail(@Nullable Object element, Throwable cause) {
        throw outsideCall();
    }

    @Override
    public Object key() {
        throw outsideCall();
    }

    @Override
    public long timestamp() {
        throw outsideCall();
    }

    @Override
    public long watermark() {
        throw outsideCall();
    }

    @Override
    public boolean isPastLastEvent() {
        return false;
    }
}
