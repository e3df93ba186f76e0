package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Background;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Outside;
import dev.weir.core.operator.Peek;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.plan.StateSpec;
import dev.weir.error.WeirException;
import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns which tables a step declares, by instantiating it against handles that do nothing but refuse. */
public final class Declarations implements KeyedContext, Tables {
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
        states.add(new StateSpec(table, StateSpec.Kind.VALUE, null, type));
        return refusing(ValueState.class);
    }

    @Override
    public <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType) {
        return declareMap(new StateSpec(table, StateSpec.Kind.MAP, keyType, valueType));
    }

    @Override
    public <K, V> MapState<K, V> broadcast(String table, DataType<K> keyType, DataType<V> valueType) {
        return declareMap(new StateSpec(table, StateSpec.Kind.BROADCAST, keyType, valueType));
    }

    private <K, V> MapState<K, V> declareMap(StateSpec state) {
        KeyEquality.of(requireNonNull(state.subKeyType()));
        states.add(state);
        return refusing(MapState.class);
    }

    @Override
    public <V> Timeline<V> timeline(String table, Timeline.Layout layout, DataType<V> type) {
        StateSpec.Kind kind = layout == Timeline.Layout.POSITIONS ? StateSpec.Kind.LIST : StateSpec.Kind.TIMELINE;
        DataType<?> subKey = layout == Timeline.Layout.MOMENTS ? DataType.of(Timeline.Moment.class) : DataType.LONG;
        states.add(new StateSpec(table, kind, subKey, type));
        return refusing(Timeline.class);
    }

    @Override
    public Alarm timer(String table, TimeDomain domain, Runnable callback) {
        StateSpec.Kind kind =
                domain == TimeDomain.EVENT_TIME ? StateSpec.Kind.EVENT_TIMER : StateSpec.Kind.PROCESSING_TIMER;
        states.add(new StateSpec(table, kind, null, DataType.of(Alarm.Setting.class)));
        return refusing(Alarm.class);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // a class literal has no type arguments
    private static <H> H refusing(Class<?> handle) {
        return (H) Proxy.newProxyInstance(handle.getClassLoader(), new Class<?>[] {handle}, (self, method, values) -> {
            throw outsideCall();
        });
    }

    @Override
    public Tables tables() {
        return this;
    }

    @Override
    public CurrentCall call() {
        return refusing(CurrentCall.class);
    }

    @Override
    public Background background() {
        return refusing(Background.class);
    }

    @Override
    public Outside outside() {
        return refusing(Outside.class);
    }

    @Override
    public Peek peek(String step) {
        return (Peek) Proxy.newProxyInstance(
                Peek.class.getClassLoader(),
                new Class<?>[] {Peek.class},
                (self, method, values) -> refusing(method.getReturnType()));
    }

    @Override
    public void use(Serializable function) {}

    @Override
    public void atStart(Runnable callback) {}

    @Override
    public void atStartFor(int key, Runnable callback) {}

    @Override
    public void whenSendersCatchUp(Runnable callback) {}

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
    public long timestamp() {
        throw outsideCall();
    }

    @Override
    public boolean setsAside() {
        return false;
    }

    @Override
    public void fail(@Nullable Object element, Throwable cause) {
        throw outsideCall();
    }
}
