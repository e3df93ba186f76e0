package dev.weir.core.operator;

import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;

/**
 * What the runner gives a keyed operator: tables and timers that point at the current key, and the current time.
 * Declarations are made while the operator is instantiated.
 */
public interface KeyedContext extends StepContext {
    <T> ValueState<T> value(String table, DataType<T> type);

    <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType);

    /** Declares a timer. A key's timers that are due at the same time fire in the order of their declaration. */
    KeyTimer eventTimer(String table, Runnable callback);

    /** Asks for one call per key that holds state, after the input has ended and the last timer has fired. */
    void atEnd(Runnable callback);

    Object key();

    /** The time of the event or timer being handled, which its results inherit; {@link Time#NONE} if it has none. */
    long timestamp();

    /** The watermark as the current call sees it, which does not depend on batches or workers. */
    long watermark();

    /**
     * Whether a timer is firing only because the input has ended: its time lies beyond every timestamp read. All such
     * firings of one key, and those that they lead to, come one after another.
     */
    boolean isPastLastEvent();
}
