package dev.weir.function;

import dev.weir.connector.ExternalTable;
import dev.weir.error.PipelineException;
import dev.weir.spi.Call;
import dev.weir.spi.FunctionScope;
import dev.weir.spi.TagCall;
import dev.weir.state.Accumulation;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.Lookup;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.OrderedListState;
import dev.weir.state.SetState;
import dev.weir.state.SideMap;
import dev.weir.state.TimeDomain;
import dev.weir.state.TimerFamily;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What all functions with state have in common: state and timers that belong to the key being handled.
 *
 * <p>Declare them as fields. Each is stored as the table {@code <step>_<name>}, and any state may be given one {@link Expiry}. Weir makes one instance per worker and
 * calls it from one thread at a time; any other field is that worker's scratch space and is not saved. After a crash
 * the calls since the last commit are made again, on the state as it was committed.
 *
 * @param <K> the key
 * @param <O> the results
 */
public abstract class KeyedFunction<K, O> implements Lifecycle {
    final FunctionScope scope = FunctionScope.claim(getClass());

    // The clock moves once for many calls, which share its instant.
    private long nowMillis;
    private Instant now = Instant.EPOCH;

    /** For Weir's own kinds of function. Extend one of those, such as {@link StatefulFunction}. */
    protected KeyedFunction(MethodHandles.Lookup calls) {
        scope.attach(this, calls);
    }

    protected final <T> ValueState<T> value(String name, Class<T> type, Expiry... expiry) {
        return value(name, DataType.of(type), expiry);
    }

    protected final <T> ValueState<T> value(String name, DataType<T> type, Expiry... expiry) {
        return scope.value(name, type, optional(name, expiry));
    }

    protected final <T> ListState<T> list(String name, Class<T> type, Expiry... expiry) {
        return list(name, DataType.of(type), expiry);
    }

    protected final <T> ListState<T> list(String name, DataType<T> type, Expiry... expiry) {
        return scope.list(name, type, optional(name, expiry));
    }

    protected final <T> SetState<T> set(String name, Class<T> type, Expiry... expiry) {
        return set(name, DataType.of(type), expiry);
    }

    protected final <T> SetState<T> set(String name, DataType<T> type, Expiry... expiry) {
        return scope.set(name, type, optional(name, expiry));
    }

    protected final <T> OrderedListState<T> orderedList(String name, Class<T> type, Expiry... expiry) {
        return orderedList(name, DataType.of(type), expiry);
    }

    protected final <T> OrderedListState<T> orderedList(String name, DataType<T> type, Expiry... expiry) {
        return scope.orderedList(name, type, optional(name, expiry));
    }

    protected final <S, V> MapState<S, V> map(String name, Class<S> keyType, Class<V> valueType, Expiry... expiry) {
        return map(name, DataType.of(keyType), DataType.of(valueType), expiry);
    }

    protected final <S, V> MapState<S, V> map(
            String name, DataType<S> keyType, DataType<V> valueType, Expiry... expiry) {
        return scope.map(name, keyType, valueType, optional(name, expiry));
    }

    protected final <S, V> MultimapState<S, V> multimap(
            String name, Class<S> keyType, Class<V> valueType, Expiry... expiry) {
        return multimap(name, DataType.of(keyType), DataType.of(valueType), expiry);
    }

    protected final <S, V> MultimapState<S, V> multimap(
            String name, DataType<S> keyType, DataType<V> valueType, Expiry... expiry) {
        return scope.multimap(name, keyType, valueType, optional(name, expiry));
    }

    /** @param aggregate an {@code Aggregate}, such as {@code Aggregate.sum(Click::amount)} */
    protected final <T, A> CombiningState<T, A> combining(String name, Accumulation<T, A> aggregate, Expiry... expiry) {
        return scope.combining(name, aggregate, optional(name, expiry));
    }

    /**
     * Declares a value that lives in a table of yours, in a row per key. Rows already there are the starting state,
     * and clearing deletes the row. It does not make a key count as holding state for visits and the call at the end.
     */
    protected final <T> ValueState<T> external(ExternalTable table, Class<T> type, Expiry... expiry) {
        return external(table, DataType.of(type), expiry);
    }

    protected final <T> ValueState<T> external(ExternalTable table, DataType<T> type, Expiry... expiry) {
        return scope.external(table, type, optional(table.name(), expiry));
    }

    /** Declares a read of the current key's row in someone else's table. A row, or its absence, is kept for {@code lifetime}. */
    protected final <T> Lookup<T> lookUp(ExternalTable table, Class<T> type, Duration lifetime) {
        return lookUp(table, DataType.of(type), lifetime);
    }

    protected final <T> Lookup<T> lookUp(ExternalTable table, DataType<T> type, Duration lifetime) {
        return scope.lookUp(table, type, lifetime);
    }

    /** Declares a timer that fires when the watermark reaches its time. The stream needs timestamps. */
    protected final KeyTimer eventTimer(String name, TimerCallback<K, O> callback) {
        return scope.timer(name, TimeDomain.EVENT_TIME, callOf(callback));
    }

    /** Declares a timer that fires when the wall clock reaches its time, or at once when the input has ended. */
    protected final KeyTimer processingTimer(String name, TimerCallback<K, O> callback) {
        return scope.timer(name, TimeDomain.PROCESSING_TIME, callOf(callback));
    }

    /** Declares a family of timers like {@link #eventTimer}. */
    protected final <T> TimerFamily<T> eventTimers(String name, Class<T> tagType, TagCallback<K, T, O> callback) {
        return eventTimers(name, DataType.of(tagType), callback);
    }

    protected final <T> TimerFamily<T> eventTimers(String name, DataType<T> tagType, TagCallback<K, T, O> callback) {
        return scope.timers(name, TimeDomain.EVENT_TIME, tagType, tagCallOf(callback));
    }

    /** Declares a family of timers like {@link #processingTimer}. */
    protected final <T> TimerFamily<T> processingTimers(String name, Class<T> tagType, TagCallback<K, T, O> callback) {
        return processingTimers(name, DataType.of(tagType), callback);
    }

    protected final <T> TimerFamily<T> processingTimers(
            String name, DataType<T> tagType, TagCallback<K, T, O> callback) {
        return scope.timers(name, TimeDomain.PROCESSING_TIME, tagType, tagCallOf(callback));
    }

    /**
     * Asks, in the constructor, for a call to every key that holds state at each multiple of {@code period} on the wall
     * clock, and for a last one when the input has ended. Rounds that were missed are made up by one.
     */
    protected final void visitEvery(Duration period, TimerCallback<K, O> callback) {
        scope.visitEvery(period, callOf(callback));
    }

    /**
     * Asks, in the constructor, for one call to every key that holds state once the input has ended, after the key's
     * timers and its last visit. A run that is only stopped makes none.
     */
    protected final void atEnd(TimerCallback<K, O> callback) {
        scope.atEnd(callOf(callback));
    }

    /** Declares a side input, which the pipeline must feed with {@code withSideInput}. */
    protected final <S, V> SideMap<S, V> sideInput(SideInput<S, V> input) {
        return scope.sideInput(input.name(), input.keyType(), input.valueType());
    }

    /**
     * The timestamp that results get: the event's, the timer's output timestamp if it has one, or an event-time timer's
     * time. In any other call it is the greatest timestamp read so far.
     */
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
        long millis = scope.nowMillis();
        if (millis != nowMillis) {
            nowMillis = millis;
            now = Instant.ofEpochMilli(millis);
        }
        return now;
    }

    /** Whether this call is made only because the input has ended. A timer that repeats can stop then. */
    protected final boolean isFinishing() {
        return scope.isFinishing();
    }

    @SuppressWarnings("unchecked")
    private Call callOf(TimerCallback<K, O> callback) {
        return () -> callback.onTimer((K) scope.key(), (Output<O>) scope.output());
    }

    @SuppressWarnings("unchecked")
    private <T> TagCall<T> tagCallOf(TagCallback<K, T, O> callback) {
        return tag -> callback.onTimer((K) scope.key(), tag, (Output<O>) scope.output());
    }

    private static @Nullable Expiry optional(String state, Expiry[] expiry) {
        if (expiry.length > 1) {
            throw new PipelineException("The state '" + state + "' has " + expiry.length + " expiries. Give it one.");
        }
        return expiry.length == 0 ? null : expiry[0];
    }
}
