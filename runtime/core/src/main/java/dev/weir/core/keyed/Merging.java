package dev.weir.core.keyed;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Mirror;
import dev.weir.function.Folder;
import dev.weir.function.Lifecycle;
import dev.weir.function.Merger;
import dev.weir.stream.Aggregate;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.UnionType;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** How an aggregate is begun before the exchange, and ended after it. */
public record Merging(Constant<?> zero, Folder<?, ?> step, Merger<?> merger) implements Combiner {

    /** Null unless the aggregate can be split with no one the wiser. */
    public static <A> @Nullable Merging of(Aggregate<?, A> aggregate, Constant<A> zero) {
        boolean opened = aggregate.functions().stream().anyMatch(Lifecycle.class::isInstance);
        // Of the built-in aggregates only the top N keeps a list, and it does no arithmetic.
        boolean selects = aggregate.reason().isEmpty() && zero.type() instanceof ListType;
        return aggregate.merger().isEmpty() || opened || (!selects && isRounded(zero.type()))
                ? null
                : new Merging(zero, aggregate.step(), aggregate.merger().get());
    }

    /** Whether it holds floating-point numbers, whose last digits would depend on where the batches end. */
    private static boolean isRounded(DataType<?> type) {
        if (type instanceof RecordType<?> record) {
            return record.fields().stream().map(Field::type).anyMatch(Merging::isRounded);
        } else if (type instanceof UnionType<?> union) {
            return union.variants().stream().anyMatch(Merging::isRounded);
        } else if (type instanceof MapType<?, ?> map) {
            return isRounded(map.value());
        } else if (type instanceof ListType<?> list) {
            return isRounded(list.element());
        } else if (type instanceof OptionalType<?> optional) {
            return isRounded(optional.element());
        } else if (type instanceof NullableType<?> nullable) {
            return isRounded(nullable.element());
        }
        return type.equals(DataType.DOUBLE) || type.equals(DataType.FLOAT);
    }

    @Override
    public DataType<?> partialType() {
        return zero.type();
    }

    @Override
    public boolean showsIn(String output) {
        return output.equals(LiveTable.CHANGES) || output.equals(Mirror.OUTPUT);
    }

    @Override
    public Link instantiate(
            StepContext context,
            DataType<?> keyType,
            Receiver events,
            Receiver partials,
            ObjIntConsumer<Object> saved,
            IntUnaryOperator places) {
        return context.copyOf(
                Link.class,
                Combine.TEMPLATE,
                KeyEquality.of(keyType),
                zero.get(),
                step,
                events,
                partials,
                saved,
                places,
                zero.type().equals(DataType.LONG));
    }
}
