package dev.weir.core.live;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Peek;
import dev.weir.core.steps.Steps;
import dev.weir.function.Joiner;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way to read other steps' tables by key. The reading step needs a peek edge from each. */
@FunctionalInterface
public interface Probe extends Serializable {
    /** One worker's use of a probe. */
    @FunctionalInterface
    interface Reader {
        /** Returns null for a key without a value. */
        @Nullable
        Object read(Object key) throws Exception;
    }

    Reader open(KeyedContext context);

    static Probe ofValues(String table, View view) {
        return context -> {
            Peek peek = context.peek(table);
            ValueState<Object> state = peek.value(table);
            return key -> {
                Object value = peek.select(key) ? state.get() : null;
                return value == null ? null : view.apply(key, value);
            };
        };
    }

    static Probe ofLists(String table, DataType<Object> keyType, DataType<?> elementType) {
        return context -> new CollectedLists(context.peek(table), table, keyType, elementType);
    }

    /**
     * Reads this and another probe together. A side that is not required reaches the joiner as an {@code Optional}, and
     * a key that neither side knows has no value.
     */
    @SuppressWarnings("unchecked")
    default Probe join(boolean requiresLeft, Probe other, boolean requiresRight, Joiner<?, ?, ?> joiner) {
        Joiner<Object, Object, ?> function = (Joiner<Object, Object, ?>) joiner;
        return context -> {
            Reader lefts = open(context);
            Reader rights = other.open(context);
            return key -> {
                Object left = lefts.read(key);
                Object right = rights.read(key);
                Object first = requiresLeft ? left : Optional.ofNullable(left);
                Object second = requiresRight ? right : Optional.ofNullable(right);
                return first == null || second == null || (left == null && right == null)
                        ? null
                        : Steps.present(function.apply(first, second), "result");
            };
        };
    }
}
