package dev.weir.engine.task;

import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Plan;
import dev.weir.engine.state.Cells;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import dev.weir.type.ScalarType;
import java.util.Arrays;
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
    private static final long[] PROBES = {0, -1, -9, 1_001, 0x9E3779B97F4A7C15L, Long.MAX_VALUE - 2};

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
                        && record.fields().stream().allMatch(Cargo::isPrimitive)
                        && holdsWhatItIsGiven(record));
    }

    /** Packing makes each record anew, which is only safe if its constructor and accessors neither check nor change a field. */
    private static boolean holdsWhatItIsGiven(RecordType<?> record) {
        return Arrays.stream(PROBES).allMatch(probe -> holds(record, probe, 0) && holds(record, probe, 1));
    }

    private static boolean holds(RecordType<?> record, long first, int step) {
        Object[] given = new Object[record.fields().size()];
        Arrays.setAll(given, index -> valueFor(record.fields().get(index), first + (long) step * index));
        try {
            Object made = record.create(given);
            return Arrays.equals(
                    given,
                    record.fields().stream().map(field -> field.get(made)).toArray());
        } catch (RuntimeException | AssertionError refusal) {
            return false;
        }
    }

    private static Object valueFor(Field field, long bits) {
        return switch (((ScalarType<?>) field.type()).kind()) {
            case BOOLEAN -> (Object) (bits % 2 == 0);
            case BYTE -> (Object) (byte) bits;
            case SHORT -> (Object) (short) bits;
            case CHAR -> (Object) (char) bits;
            case INT -> (Object) (int) bits;
            case FLOAT -> (Object) (bits / 7f);
            case DOUBLE -> (Object) (bits / 7d);
            default -> (Object) bits;
        };
    }

    private static boolean isPrimitive(Field field) {
        return field.type() instanceof ScalarType
                && field.accessor().type().returnType().isPrimitive();
    }
}
