package dev.weir.core.codec;

import dev.weir.spi.ClassCopies;
import dev.weir.type.RecordType;
import dev.weir.type.RowType;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One of a record type's loops over its fields, composed into a method handle that the JIT inlines whole, so that numbers
 * are never boxed. Composing takes milliseconds, and is put off until the plain loop has run often. Thread-safe.
 */
final class Unrolled {
    /** What a composed handle does, with one of the two. */
    interface Code {
        Object toObject(Object first, Object second);

        int toInt(Object first, Object second);
    }

    private record Made(RecordType<?> type, Code code) {}

    static final int PLAIN_RUNS = 4096;
    private static final int MAX_FIELDS = 64;

    private static final ClassValue<Map<List<Object>, Made>> MADE = new ClassValue<>() {
        @Override
        protected Map<List<Object>, Made> computeValue(Class<?> recordClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final RecordType<?> type;
    private final String loop;
    private final Supplier<MethodHandle> composition;
    private final boolean worthwhile;

    // A race on these costs no more than a few runs of the plain loop.
    private int runs;
    private @Nullable Code code;

    /** @param loop tells the loops of one type apart */
    Unrolled(RecordType<?> type, String loop, Supplier<MethodHandle> composition) {
        this.type = type;
        this.loop = loop;
        this.composition = composition;
        this.worthwhile = !(type instanceof RowType) && type.fields().size() <= MAX_FIELDS;
    }

    /** Null while the plain loop is to be run. */
    @Nullable
    Code ifHot() {
        if (code == null && worthwhile && ++runs > PLAIN_RUNS) {
            code = MADE.get(type.javaClass())
                    .compute(List.of(type, loop), (key, known) -> reuseOrMake(known))
                    .code();
        }
        return code;
    }

    @SuppressWarnings("ReferenceEquality") // a type that is merely equal may hold another instance of a custom codec
    private Made reuseOrMake(@Nullable Made known) {
        return known != null && known.type() == type
                ? known
                : new Made(type, new ClassCopies().create(Code.class, ConstantHandle.TEMPLATE, composition.get()));
    }
}
