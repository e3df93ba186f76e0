package dev.weir.engine.memory;

import dev.weir.type.DataType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a stored value takes.  */
public final class Weights {
    private static final int HEADER = 16;
    private static final int REFERENCE = 4;
    private static final int HASH_ENTRY = 48;

    /** A commit holds a copy of what it writes. For numbers that is small, but text and bytes take as much again. */
    private static final long COPIES = 2;

    /** A value of the JDK's whose fields are closed to us, such as a time or a decimal. */
    private static final int OPAQUE = 32;

    /** A long collection is taken to go on as it begins. */
    private static final int ELEMENTS_WEIGHED = 16;

    /** A class with a codec of its own may refer to itself. */
    private static final int MAX_DEPTH = 6;

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    fields.add(field);
                }
            }
            return fields;
        }
    };

    private Weights() {}

    public static long of(@Nullable Object value) {
        return of(value, MAX_DEPTH);
    }

    private static long of(@Nullable Object value, int depth) {
        if (value == null
                || depth == 0
                || value instanceof Enum
                || value instanceof Boolean
                || value instanceof DataType) {
            return 0;
        } else if (value instanceof String text) {
            return 3L * HEADER + COPIES * text.length();
        } else if (value instanceof byte[] bytes) {
            return HEADER + COPIES * bytes.length;
        } else if (value instanceof Collection<?> elements) {
            return ofAll(elements, value instanceof Set ? HASH_ENTRY : REFERENCE, depth);
        } else if (value instanceof Map<?, ?> map) {
            return ofAll(map.keySet(), HASH_ENTRY, depth) + ofAll(map.values(), 0, depth);
        } else if (value instanceof Optional<?> optional) {
            return HEADER + of(optional.orElse(null), depth);
        } else if (value instanceof Object[] array) {
            return ofAll(Arrays.asList(array), REFERENCE, depth);
        }
        return ofFields(value, depth);
    }

    private static long ofAll(Collection<?> elements, int bytesEach, int depth) {
        long sum = 0;
        int weighed = 0;
        for (Iterator<?> rest = elements.iterator(); weighed < ELEMENTS_WEIGHED && rest.hasNext(); weighed++) {
            sum += bytesEach + of(rest.next(), depth - 1);
        }
        return 3 * HEADER + sum * elements.size() / Math.max(1, weighed);
    }

    private static long ofFields(Object value, int depth) {
        List<Field> fields = FIELDS.get(value.getClass());
        long sum = fields.isEmpty() ? OPAQUE : HEADER;
        try {
            for (Field field : fields) {
                sum += field.getType().isPrimitive() ? Long.BYTES : REFERENCE + of(field.get(value), depth - 1);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("an accessible field was refused", e);
        }
        return sum;
    }
}
