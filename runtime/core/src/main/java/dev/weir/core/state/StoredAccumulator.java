package dev.weir.core.state;

import dev.weir.core.codec.Freezer;
import dev.weir.core.infer.Signatures;
import dev.weir.error.PipelineException;
import dev.weir.state.Accumulation;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Combining state as one value. */
public final class StoredAccumulator<T, A> implements CombiningState<T, A> {
    private final Accumulation<T, A> accumulation;
    private final A zero;
    private final ValueState<A> accumulator;

    public StoredAccumulator(Expiries tables, String table, Accumulation<T, A> accumulation, @Nullable Expiry expiry) {
        DataType<A> type = typeOf(accumulation, () -> {
            throw new PipelineException(
                    "The type of the state '" + table + "' is not known. State it with Aggregate.as.");
        });
        this.accumulation = accumulation;
        this.zero = Freezer.of(type).freeze(accumulation.zero());
        this.accumulator = tables.value(table, type, expiry);
    }

    /** The type of an aggregate's accumulator: as stated, or as its values or the signature of its step imply. */
    @SuppressWarnings("unchecked")
    public static <A> DataType<A> typeOf(Accumulation<?, A> accumulation, Supplier<DataType<?>> valueType) {
        return (DataType<A>) accumulation
                .type(valueType)
                .orElseGet(() -> Signatures.result(accumulation.step())
                        .require("The type of its accumulator", "Call .as(type) on the Aggregate."));
    }

    @Override
    public void add(T value) throws Exception {
        accumulator.set(accumulation.add(get(), value));
    }

    @Override
    public A get() {
        return accumulator.getOrDefault(zero);
    }

    @Override
    public boolean isEmpty() {
        return !accumulator.isPresent();
    }

    @Override
    public void clear() {
        accumulator.clear();
    }
}
