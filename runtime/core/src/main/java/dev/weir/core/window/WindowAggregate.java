package dev.weir.core.window;

import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.Merging;
import dev.weir.function.Folder;
import dev.weir.function.Merger;
import dev.weir.stream.Aggregate;
import dev.weir.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate as it travels in a plan.
 *
 * @param merging null unless it can be begun before the exchange
 */
public record WindowAggregate(
        Constant<Object> zero,
        Folder<Object, Object> step,
        @Nullable Merger<Object> merger,
        @Nullable Merging merging) implements Serializable {
    @SuppressWarnings("unchecked")
    public static <A> WindowAggregate of(Aggregate<?, A> aggregate, DataType<A> type) {
        Aggregate<Object, Object> erased = (Aggregate<Object, Object>) aggregate;
        Constant<Object> zero = new Constant<>((DataType<Object>) type, erased.zero());
        return new WindowAggregate(zero, erased.step(), erased.merger().orElse(null), Merging.of(erased, zero));
    }
}
