package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.ExternalTable;
import dev.weir.core.external.Externals;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.state.StoredAccumulator;
import dev.weir.core.state.StoredList;
import dev.weir.core.state.StoredMultimap;
import dev.weir.core.state.StoredOrderedList;
import dev.weir.core.state.StoredSet;
import dev.weir.core.steps.Attempt;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.spi.Call;
import dev.weir.spi.EventHandler;
import dev.weir.spi.FunctionScope;
import dev.weir.spi.OwnTableNames;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves one instance of a user's stateful function from the runner's primitives. */
public final class UserScope extends FunctionScope {
    /** Tells the table of a side input, which must be fed, from a step's other broadcast tables. */
    public static final String SIDE_PREFIX = "side_";

    final Externals externals;

    private final String step;
    private final KeyedContext context;
    private final CurrentCall call;
    private final UserCalls calls;
    private final Output<Object> output;
    private final Supplier<Object> userKey;
    private final List<Runnable> clearers = new ArrayList<>();
    private @Nullable Object function;
    private @Nullable EventHandler handler;
    private boolean constructed;

    /** @param keyType null if the function cannot have external tables */
    UserScope(String step, @Nullable DataType<?> keyType, KeyedContext context) {
        this(step, keyType, context, context.call()::key);
    }

    /** @param userKey the key that the function's callbacks and results get, where that is only part of the step's */
    public UserScope(String step, KeyedContext context, Supplier<Object> userKey) {
        this(step, null, context, userKey);
    }

    private UserScope(String step, @Nullable DataType<?> keyType, KeyedContext context, Supplier<Object> userKey) {
        this.externals = new Externals(context, keyType);
        this.step = step;
        this.userKey = userKey;
        this.context = context;
        this.calls = new UserCalls(context);
        this.call = context.call();
        this.output = calls.attempt.output(userKey);
    }

    KeyedOperator operatorOf(FunctionFactory<?> factory) {
        Object made = functionOf(factory);
        return externals.around(
                context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, visited(handler()), attempt(), made));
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

    /** What the call for an event must be wrapped in. */
    public Attempt attempt() {
        return calls.attempt;
    }

    /** Wraps the step's handler of events, so that the keys for which it stores state get the function's visits. */
    public EventHandler visited(EventHandler events) {
        return calls.around(events);
    }

    /** Makes a call into the function that no event stands behind. */
    public void run(Call callback) {
        calls.run(callback);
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
    @SuppressWarnings("unchecked")
    public <K, V> SideMap<K, V> sideInput(String name, DataType<K> keyType, DataType<V> valueType) {
        return context.copyOf(
                SideMap.class,
                SideReader.TEMPLATE,
                calls.tables.broadcast(tableOf(SIDE_PREFIX + name), keyType, valueType));
    }

    @Override
    public <T> ValueState<T> value(String name, DataType<T> type, @Nullable Expiry expiry) {
        String prefixed = tableOf(name);
        String table = function instanceof OwnTableNames ? name : prefixed;
        return clearable(calls.expiries.value(table, type, expiry), ValueState::clear);
    }

    @Override
    public <T> ListState<T> list(String name, DataType<T> type, @Nullable Expiry expiry) {
        return clearable(new StoredList<>(calls.expiries, tableOf(name), type, expiry), ListState::clear);
    }

    @Override
    public <T> SetState<T> set(String name, DataType<T> type, @Nullable Expiry expiry) {
        return clearable(new StoredSet<>(calls.expiries, tableOf(name), type, expiry), SetState::clear);
    }

    @Override
    public <T> OrderedListState<T> orderedList(String name, DataType<T> type, @Nullable Expiry expiry) {
        return clearable(new StoredOrderedList<>(calls.expiries, tableOf(name), type, expiry), OrderedListState::clear);
    }

    @Override
    public <K, V> MapState<K, V> map(String name, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry) {
        return clearable(calls.expiries.map(tableOf(name), keyType, valueType, expiry), MapState::clear);
    }

    @Override
    public <K, V> MultimapState<K, V> multimap(
            String name, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry) {
        return clearable(
                new StoredMultimap<>(calls.expiries, tableOf(name), keyType, valueType, expiry), MultimapState::clear);
    }

    @Override
    public <T, A> CombiningState<T, A> combining(
            String name, Accumulation<T, A> accumulation, @Nullable Expiry expiry) {
        accumulation.functions().forEach(context::use);
        return clearable(
                new StoredAccumulator<>(calls.expiries, tableOf(name), accumulation, expiry), CombiningState::clear);
    }

    @Override
    public <T> ValueState<T> external(ExternalTable table, DataType<T> type, @Nullable Expiry expiry) {
        String name = tableOf(table.name());
        return calls.expiries.external(name, externals.value(table, type), expiry);
    }

    @Override
    public <T> Lookup<T> lookUp(ExternalTable table, DataType<T> type, Duration lifetime) {
        requireUnderConstruction("The look-up in " + table.name());
        return externals.lookUp(table, type, lifetime);
    }

    @Override
    public KeyTimer timer(String name, TimeDomain clock, Call callback) {
        return clearable(new UserTimer(tableOf(name), clock, callback, calls), KeyTimer::cancel);
    }

    @Override
    public <T> TimerFamily<T> timers(String name, TimeDomain clock, DataType<T> tagType, TagCall<T> callback) {
        return clearable(new UserTimerFamily<>(tableOf(name), clock, tagType, callback, calls), TimerFamily::cancelAll);
    }

    @Override
    public void visitEvery(Duration period, Call callback) {
        requireUnderConstruction("visitEvery");
        calls.visitEvery(step, period, callback);
    }

    @Override
    public void atEnd(Call callback) {
        requireUnderConstruction("atEnd");
        calls.atEnd(callback);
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
        return calls.isFinishing();
    }

    private <H> H clearable(H handle, Consumer<? super H> clear) {
        clearers.add(() -> clear.accept(handle));
        return handle;
    }

    private String tableOf(String name) {
        requireUnderConstruction("The state '" + name + "'");
        return step + "_" + name;
    }

    private void requireUnderConstruction(String what) {
        if (constructed) {
            throw new WeirException(what + " is declared too late. Declare it in a field or in the constructor.");
        }
    }
}
