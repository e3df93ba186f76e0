package dev.weir.function;

import dev.weir.spi.FunctionScope;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.SideMap;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import java.time.Instant;

/**
 * What all functions with state have in common: state and timers that belong to the key being handled.
 *
 * <p>Declare them as fields. Each is stored as the table {@code <step>_<name>}. Weir makes one instance per worker and
 * calls it from one thread at a time; any other field is that worker's scratch space and is not saved. After a crash
 * the calls since the last commit are made again, on the state as it was committed.
 *
 * @param <K> the key
 * @param <O> the results
 */
public abstract class KeyedFunction<K, O> implements Lifecycle {
    final FunctionScope scope = FunctionScope.claim(getClass());

    /** For Weir's own kinds of function. Extend one of those, such as {@link StatefulFunction}. */
    protected KeyedFunction(MethodHandles.Lookup calls) {
        scope.attach(this, calls);
    }

    protected final <T> ValueState<T> value(String name, Class<T> type) {
        return value(name, DataType.of(type));
    }

    protected final <T> ValueState<T> value(String name, DataType<T> type) {
        return scope.value(name, type);
    }

    protected final <S, V> MapState<S, V> map(String name, Class<S> keyType, Class<V> valueType) {
        return map(name, DataType.of(keyType), DataType.of(valueType));
    }

    protected final <S, V> MapState<S, V> map(String name, DataType<S> keyType, DataType<V> valueType) {
        return scope.map(name, keyType, valueType);
    }

    /** Declares a timer that fires when the watermark reaches its time. The stream needs timestamps. */
    @SuppressWarnings("unchecked")
    protected final KeyTimer eventTimer(String name, TimerCallback<K, O> callback) {
        return scope.eventTimer(name, () -> callback.onTimer((K) scope.key(), (Output<O>) scope.output()));
    }

    /** Declares a side input, which the pipeline must feed with {@code withSideInput}. */
    protected final <S, V> SideMap<S, V> sideInput(SideInput<S, V> input) {
        return scope.sideInput(input.name(), input.keyType(), input.valueType());
    }

    /** The time of the event, or of the timer, being handled. */
    protected final Instant timestamp() {
        return Instant.ofEpochMilli(scope.timestamp());
    }

    /** Whether the watermark had passed the current event's time when it arrived. */
    protected final boolean isLate() {
        return scope.timestamp() < scope.watermark();
    }

    /** How far event time has come for this call: {@link Instant#MIN} until it has begun, {@link Instant#MAX} once it has ended. */
    protected final Instant watermark() {
        long millis = scope.watermark();
        return millis == Long.MIN_VALUE
                ? Instant.MIN
                : millis == Long.MAX_VALUE ? Instant.MAX : Instant.ofEpochMilli(millis);
    }

    /** The wall clock, as processing-time timers see it. It stands still during a call. */
    protected final Instant now() {
        return Instant.ofEpochMilli(scope.nowMillis());
    }

    /** Whether this call is made only because the input has ended. A timer that repeats can stop then. */
    protected final boolean isFinishing() {
        return scope.isFinishing();
    }
}
