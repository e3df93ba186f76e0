package dev.weir.core.live;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Freezer;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.keyed.Constant;
import dev.weir.core.steps.Steps;
import dev.weir.function.Condition;
import dev.weir.function.KeyedMapper;
import dev.weir.function.Mapper;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a view shows of a stored value. */
@FunctionalInterface
public interface View extends Serializable {
    View WHOLE = (key, value) -> value;

    /** Returns null if the value is not in the view. */
    @Nullable
    Object apply(Object key, Object value) throws Exception;

    default View then(View next) {
        return (key, value) -> {
            Object shown = apply(key, value);
            return shown == null ? null : next.apply(key, shown);
        };
    }

    @SuppressWarnings("unchecked")
    static <V> View map(Mapper<V, ?> function) {
        return (key, value) -> Steps.present(function.apply((V) value), "result");
    }

    @SuppressWarnings("unchecked")
    static <K, V> View mapWithKey(KeyedMapper<K, V, ?> function) {
        return (key, value) -> Steps.present(function.apply((K) key, (V) value), "result");
    }

    @SuppressWarnings("unchecked")
    static <V> View filter(Condition<V> condition) {
        return (key, value) -> condition.test((V) value) ? value : null;
    }

    @SuppressWarnings("unchecked")
    static <V> View filterMap(Mapper<V, ? extends Optional<?>> function) {
        return (key, value) ->
                Steps.present(function.apply((V) value), "result").orElse(null);
    }

    /** The value of one key alone. */
    static View only(Constant<Object> wanted) {
        return new LazyView(() -> {
            KeyEquality<Object> equality = KeyEquality.of(wanted.type());
            Object wantedKey = wanted.get();
            return (key, value) -> equality.equal(key, wantedKey) ? value : null;
        });
    }

    /** An entry of each value's group and what the value contributes to it. */
    static View grouping(View group, DataType<Object> groupType, View contribution) {
        return new LazyView(() -> {
            Freezer<Object> freezer = Freezer.of(groupType);
            return (key, value) -> new Entry<>(
                    freezer.freeze(requireNonNull(group.apply(key, value))),
                    requireNonNull(contribution.apply(key, value)));
        });
    }
}
