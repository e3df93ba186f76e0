package dev.weir.core.external;

import dev.weir.connector.ExternalStore;
import dev.weir.connector.ExternalTable;
import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.error.PipelineException;
import dev.weir.state.Lookup;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The external tables that one instance of a function declares. */
public final class Externals {
    private final KeyedContext context;
    private final @Nullable DataType<?> keyType;
    private final List<RowCache> lookups = new ArrayList<>();
    private final List<ExternalValue> values = new ArrayList<>();
    private final List<ExternalStore.Binding> states = new ArrayList<>();

    /** @param keyType null for a function that cannot have any */
    public Externals(KeyedContext context, @Nullable DataType<?> keyType) {
        this.context = context;
        this.keyType = keyType;
    }

    /** The name of the step's output that carries the changes of its state of this number. */
    public static String outputOf(int state) {
        return "to external table " + (state + 1);
    }

    /** The tables that are written, in the order of their declaration. */
    public List<ExternalStore.Binding> states() {
        return List.copyOf(states);
    }

    @SuppressWarnings("unchecked")
    public <T> ValueState<T> value(ExternalTable table, DataType<T> type) {
        ExternalStore.Binding binding = bind(table, type);
        RowCache cache = new RowCache(binding, true, Time.LIMIT, context);
        ExternalValue value =
                new ExternalValue(cache, (Freezer<Object>) Freezer.of(type), context, outputOf(states.size()));
        states.add(binding);
        values.add(value);
        return (ValueState<T>) value;
    }

    @SuppressWarnings("unchecked")
    public <T> Lookup<T> lookUp(ExternalTable table, DataType<T> type, Duration lifetime) {
        long millis = Time.millisOf(lifetime, "The lifetime of a look-up");
        RowCache cache = new RowCache(bind(table, type), false, millis, context);
        Freezer<T> freezer = Freezer.of(type);
        lookups.add(cache);
        return () -> {
            T value = (T) cache.current().value;
            return value == null ? null : freezer.expose(value);
        };
    }

    private ExternalStore.Binding bind(ExternalTable table, DataType<?> type) {
        if (keyType == null) {
            throw new PipelineException("A window's function cannot use the table " + table.name()
                    + ". Use it in a process step after the window.");
        }
        return new ExternalStore.Binding(table, keyType, type);
    }

    /** The function's operator, with what its tables need around it. */
    public KeyedOperator around(KeyedOperator operator) {
        return values.isEmpty() && lookups.isEmpty()
                ? operator
                : new CachingOperator(operator, values, lookups, context.call());
    }
}
