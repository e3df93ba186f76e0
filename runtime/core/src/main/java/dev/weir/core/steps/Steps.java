package dev.weir.core.steps;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.error.WeirException;
import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.KeyedMapper;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import dev.weir.type.ScalarType;
import org.jspecify.annotations.Nullable;

/** The stateless steps of the stream API. */
public final class Steps {
    private Steps() {}

    public static StatelessStep map(Mapper<?, ?> function) {
        return context -> context.copyOf(Receiver.class, MapStep.TEMPLATE, function, context);
    }

    public static StatelessStep mapWithKey(KeyedMapper<?, ?, ?> function) {
        return context -> context.copyOf(Receiver.class, MapWithKeyStep.TEMPLATE, function, context);
    }

    public static StatelessStep filter(Condition<?> condition) {
        return context -> context.copyOf(Receiver.class, FilterStep.TEMPLATE, condition, context);
    }

    public static StatelessStep keyBy(Mapper<?, ?> key, DataType<?> keyType) {
        // The compiler has checked all there is to check of an immutable scalar.
        boolean plain = keyType instanceof ScalarType<?> && !keyType.equals(DataType.BYTES);
        return context ->
                context.copyOf(Receiver.class, KeyByStep.TEMPLATE, key, plain ? null : Freezer.of(keyType), context);
    }

    public static StatelessStep mapMulti(Expander<?, ?> function) {
        return context -> context.copyOf(Receiver.class, ExpandStep.TEMPLATE, function, context);
    }

    public static StatelessStep flatMap(Mapper<?, ?> function) {
        return context -> mapMulti(context.copyOf(Expander.class, Flatten.TEMPLATE, function))
                .instantiate(context);
    }

    /** Passes each element to two receivers. */
    public static Receiver fork(StepContext context, Receiver first, Receiver second) {
        return context.copyOf(Receiver.class, Fork.TEMPLATE, first, second);
    }

    /** Refuses a null from user code. */
    public static <T> T present(@Nullable T value, String what) {
        if (value == null) {
            throw new WeirException("The " + what + " is null, which a stream cannot hold.");
        }
        return value;
    }
}
