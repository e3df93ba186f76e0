package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.state.UndoableTables;
import dev.weir.core.steps.Attempt;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.spi.Call;
import dev.weir.spi.EventHandler;
import dev.weir.spi.FunctionScope;
import dev.weir.state.KeyTimer;
import dev.weir.state.MapState;
import dev.weir.state.SideMap;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves one instance of a user's stateful function from the runner's primitives. */
public final class UserScope extends FunctionScope {
    /** Tells the table of a side input, which must be fed, from a step's other broadcast tables. */
    public static final String SIDE_PREFIX = "side_";

    private final String step;
    private final KeyedContext context;
    private final CurrentCall call;
    private final Attempt attempt;
    private final Tables tables;
    private final Output<Object> output;
    private final Encores encores;
    private final Supplier<Object> userKey;
    private final List<Runnable> clearers = new ArrayList<>();
    private @Nullable Object function;
    private @Nullable EventHandler handler;
    private boolean constructed;

    UserScope(String step, KeyedContext context) {
        this(step, context, context.call()::key);
    }

    /** @param userKey the key that the function's callbacks and results get, where that is only part of the step's */
    public UserScope(String step, KeyedContext context, Supplier<Object> userKey) {
        this.step = step;
        this.userKey = userKey;
        this.context = context;
        this.attempt = new Attempt(context);
        this.call = context.call();
        this.tables = UndoableTables.of(context, attempt);
        this.output = attempt.output(userKey);
        this.encores = new Encores(call);
    }

    KeyedOperator operatorOf(FunctionFactory<?> factory) {
        Object made = functionOf(factory);
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler(), attempt, made);
    }

    /** Makes the function, which declares its state meanwhile. */
    @SuppressWarnings("ReferenceEquality")
    public Object functionOf(FunctionFactory<?> factory) {
        Object made = construct(factory::create);
        constructed = true;
        if (made == null || made != function) {
            throw new PipelineException("Its factory must make a new function each time it is called.");
        }
        return made;
    }

    /** The way into the function, once it is made. */
    public EventHandler handler() {
        return requireNonNull(handler);
    }

    /** What every call into the function must be wrapped in. */
    public Attempt attempt() {
        return attempt;
    }

    /** Clears all the state and timers that the function declared, for the current key. */
    public void clearAll() {
        clearers.forEach(Runnable::run);
    }

    @Override
    public void attach(Object function, MethodHandles.Lookup template) {
        this.function = function;
        this.handler = context.copyOf(EventHandler.class, template, function, output);
    }

    @Override
    public <T> ValueState<T> value(String name, DataType<T> type) {
        ValueState<T> state = tables.value(tableOf(name), type);
        clearers.add(state::clear);
        return state;
    }

    @Override
    public <K, V> MapState<K, V> map(String name, DataType<K> keyType, DataType<V> valueType) {
        MapState<K, V> state = tables.map(tableOf(name), keyType, valueType);
        clearers.add(state::clear);
        return state;
    }

    @Override
    public KeyTimer eventTimer(String name, Call callback) {
        Alarm alarm = tables.timer(tableOf(name), TimeDomain.EVENT_TIME, () -> {
            encores.firing(name);
            attempt.run(callback);
        });
        KeyTimer timer = new UserTimer(name, alarm, encores);
        clearers.add(timer::cancel);
        return timer;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K, V> SideMap<K, V> sideInput(String name, DataType<K> keyType, DataType<V> valueType) {
        return context.copyOf(
                SideMap.class, SideReader.TEMPLATE, tables.broadcast(tableOf(SIDE_PREFIX + name), keyType, valueType));
    }

    @Override
    public Object key() {
        return userKey.get();
    }

    @Override
    public Object output() {
        return output;
    }

    @Override
    public long timestamp() {
        long timestamp = call.timestamp();
        if (timestamp == Time.NONE) {
            throw new WeirException("There is no timestamp here. Call withTimestamps before step '" + step + "'.");
        }
        return timestamp;
    }

    @Override
    public long watermark() {
        return call.watermark();
    }

    @Override
    public long nowMillis() {
        return call.nowMillis();
    }

    @Override
    public boolean isFinishing() {
        return call.isPastLastEvent();
    }

    private String tableOf(String name) {
        if (constructed) {
            throw new WeirException(
                    "The state '" + name + "' is declared too late. Declare state and timers as fields.");
        }
        return step + "_" + name;
    }
}
