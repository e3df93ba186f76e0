package dev.weir.engine.task;

import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Plan;
import dev.weir.engine.state.Cells;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a channel's elements travel. Most go by reference. A long, or a small record of primitives, is copied into
 * an array instead: the JIT can then remove the object at both ends, and the receiver reads no other core's heap.
 */
final class Cargo {
    private static final int MAX_FIELDS = 8;

    private Cargo() {}

    /** Makes the arrays for a keyed node's batches. Null if its elements go by reference. */
    @SuppressWarnings("unchecked")
    static @Nullable Supplier<Cells<Object>> packedFor(Plan plan, int node, ClassCopies copies) {
        Set<DataType<?>> types = new HashSet<>();
        for (Edge edge : plan.node(node).inputs()) {
            if (edge instanceof Edge.ByKey byKey) {
                types.add(byKey.valueType());
            } else if (edge instanceof Edge.Feedback feedback) {
                types.add(feedback.valueType());
            }
        }
        Combiners.before(plan, node).ifPresent(combiner -> types.add(combiner.partialType()));
        DataType<Object> type = (DataType<Object>) types.iterator().next();
        return types.size() == 1 && isPlainNumbers(type) ? Cells.maker(type, copies) : null;
    }

    private static boolean isPlainNumbers(DataType<?> type) {
        return type.equals(DataType.LONG)
                || (type instanceof RecordType<?> record
                        && record.javaClass().isRecord()
                        && !record.fields().isEmpty()
                        && record.fields().size() <= MAX_FIELDS
                        && record.fields().stream().allMatch(Cargo::isPrimitive));
    }

    private static boolean isPrimitive(Field field) {
        return field.accessor().type().returnType().isPrimitive();
    }
}
