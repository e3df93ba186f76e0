package dev.weir.core.join;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Condition;
import dev.weir.function.SideInput;
import dev.weir.stream.Change;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns a side input's values into the changes that a broadcast edge carries. What does not fit the table fails here,
 * once and as its own record's call, and not in every worker that would store it.
 *
 * @param followsState whether the elements are the changes of a state, and not values
 */
public record SideFeedStep<K, V>(SideInput<K, V> token, boolean followsState) implements StatelessStep {
    @Override
    public Receiver instantiate(StepContext context) {
        Freezer<K> keys = Freezer.of(token.keyType());
        Freezer<V> values = Freezer.of(token.valueType());
        Receiver next = context.output(StepContext.MAIN);
        return new Receiver() {
            @Override
            @SuppressWarnings("unchecked")
            public void accept(@Nullable Object key, Object element) {
                V value = (V) (followsState ? ((Change<?>) element).after().orElse(null) : element);
                K frozenKey;
                Optional<V> change;
                try {
                    frozenKey = keys.freeze((K) requireNonNull(key));
                    change = value == null || removes(value) ? Optional.empty() : Optional.of(values.freeze(value));
                } catch (Throwable cause) {
                    context.fail(value, cause);
                    if (followsState) {
                        // The old value would pass for a current one.
                        next.accept(key, Optional.empty());
                    }
                    return;
                }
                next.accept(frozenKey, change);
            }

            @Override
            public boolean usesKey() {
                return true;
            }
        };
    }

    private boolean removes(V value) throws Exception {
        Condition<? super V> removal = token.removal();
        return removal != null && removal.test(value);
    }
}
