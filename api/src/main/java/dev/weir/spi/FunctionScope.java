package dev.weir.spi;

import dev.weir.connector.ExternalTable;
import dev.weir.error.PipelineException;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The runner's side of one instance of a stateful function. It is in force while the instance is constructed, so the
 * function's fields hold the runner's own handles, with nothing in between.
 */
public abstract class FunctionScope {
    private static final ThreadLocal<FunctionScope> CONSTRUCTING = new ThreadLocal<>();

    /** Takes the scope for the function whose constructor is running. */
    public static FunctionScope claim(Class<?> function) {
        FunctionScope scope = CONSTRUCTING.get();
        if (scope == null) {
            throw new PipelineException("Weir makes the instances of " + function.getName()
                    + " itself, one per worker. Pass a constructor reference, or a lambda that calls new once.");
        }
        CONSTRUCTING.remove();
        return scope;
    }

    protected final <F> F construct(Supplier<F> factory) {
        CONSTRUCTING.set(this);
        try {
            return factory.get();
        } finally {
            CONSTRUCTING.remove();
        }
    }

    /** Says how events reach the function: through a copy of {@code handler}, made from the function and its output. */
    public abstract void attach(Object function, MethodHandles.Lookup handler);

    public abstract <T> ValueState<T> value(String name, DataType<T> type, @Nullable Expiry expiry);

    public abstract <T> ListState<T> list(String name, DataType<T> type, @Nullable Expiry expiry);

    public abstract <T> SetState<T> set(String name, DataType<T> type, @Nullable Expiry expiry);

    public abstract <T> OrderedListState<T> orderedList(String name, DataType<T> type, @Nullable Expiry expiry);

    public abstract <K, V> MapState<K, V> map(
            String name, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry);

    public abstract <K, V> MultimapState<K, V> multimap(
            String name, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry);

    public abstract <T, A> CombiningState<T, A> combining(
            String name, Accumulation<T, A> accumulation, @Nullable Expiry expiry);

    public abstract <T> ValueState<T> external(ExternalTable table, DataType<T> type, @Nullable Expiry expiry);

    public abstract <T> Lookup<T> lookUp(ExternalTable table, DataType<T> type, Duration lifetime);

    public abstract KeyTimer timer(String name, TimeDomain clock, Call callback);

    public abstract <T> TimerFamily<T> timers(String name, TimeDomain clock, DataType<T> tagType, TagCall<T> callback);

    public abstract void visitEvery(Duration period, Call callback);

    public abstract void atEnd(Call callback);

    public abstract <K, V> SideMap<K, V> sideInput(String name, DataType<K> keyType, DataType<V> valueType);

    public abstract Object key();

    /** The function's {@code Output}. */
    public abstract Object output();

    public abstract long timestamp();

    public abstract long watermark();

    public abstract long nowMillis();

    public abstract boolean isFinishing();
}
