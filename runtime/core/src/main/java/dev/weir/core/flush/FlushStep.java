package dev.weir.core.flush;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.spi.EventHandler;
import dev.weir.stream.FlushFunction;
import dev.weir.stream.Gathered;
import dev.weir.type.DataType;

/** Gathers what {@link Occasion#toGatherer} sends, and calls the user's function. */
public record FlushStep<K, V>(
        String name, Gathered.Table<K, V> table, Occasion occasion, FlushFunction<K, V, ?> function)
        implements KeyedStep {
    public DataType<Share<K, V>> shareType() {
        return DataType.generic(Share.class, table.keyType(), table.valueType());
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        Gatherer<K, V> gatherer = new Gatherer<>(this, context);
        return context.copyOf(
                KeyedOperator.class, EachEvent.TEMPLATE, handlerOf(gatherer, context), gatherer.attempt, null);
    }

    private EventHandler handlerOf(Gatherer<K, V> gatherer, KeyedContext context) {
        if (occasion instanceof Occasion.WindowCloses) {
            return new WindowFlushes(name, gatherer, context);
        } else if (occasion instanceof Occasion.Round round) {
            return new RoundFlushes(round.periodMillis(), gatherer, context);
        }
        context.atEnd(() -> gatherer.flushOldest(window -> "the end of input"));
        return (input, key, share) -> gatherer.add((Share<?, ?>) share);
    }
}
