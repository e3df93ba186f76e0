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
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Serves one instance of a user's stateful function from the runner's primitives. */
final class UserScope extends FunctionScope {
    private final String step;
    private final KeyedContext context;
    private final CurrentCall call;
    private final Attempt attempt;
    private final Tables tables;
    private final Output<Object> output;
    private final Encores encores;
    private @Nullable Object function;
    private @Nullable EventHandler handler;
    private boolean constructed;

    UserScope(String step, KeyedContext context) {
        this.step = step;
        this.context = context;
        this.attempt = new Attempt(context);
        this.call = context.call();
        this.tables = UndoableTables.of(context, attempt);
        this.output = attempt.output(call::key);
        this.encores = new Encores(call);
    }

    KeyedOperator operatorOf(FunctionFactory<?> factory) {
        Object made = functionOf(factory);
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, requireNonNull(handler), attempt, made);
    }

    @SuppressWarnings("ReferenceEquality")
    Object functionOf(FunctionFactory<?> factory) {
        Object made = construct(factory::create);
        constructed = true;
        if (made == null || made != function) {
            throw new PipelineException("Its factory must make a new function each time it is called.");
        }
        return made;
    }

    @Override
    public void attach(Object function, MethodHandles.Lookup template) {
        this.function = function;
        this.handler = context.copyOf(EventHandler.class, template, function, output);
    }

    @Override
    public <T> ValueState<T> value(String name, DataType<T> type) {
        return tables.value(tableOf(name), type);
    }

    @Override
    public <K, V> MapState<K, V> map(String name, DataType<K> keyType, DataType<V> valueType) {
        return tables.map(tableOf(name), keyType, valueType);
    }

    @Override
    public KeyTimer eventTimer(String name, Call callback) {
        Alarm alarm = tables.timer(tableOf(name), TimeDomain.EVENT_TIME, () -> {
            encores.firing(name);
            attempt.run(callback);
        });
        return new UserTimer(name, alarm, encores);
    }

    @Override
    public Object key() {
        return call.key();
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

    private String tableOf(String name) {
        if (constructed) {
            throw new WeirException(
                    "The state '" + name + "' is declared too late. Declare state and timers as fields.");
        }
        return step + "_" + name;
    }
}
