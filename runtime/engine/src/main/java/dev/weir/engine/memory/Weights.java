package dev.weir.engine.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/** Estimates the heap that the values of one table take. */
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

    /** A text that was weighed lately is taken to be shared. In a small table it may not be, which these two limits bound. */
    private static final int TEXTS_REMEMBERED = 64;

    private static final int MAX_SHARED_LENGTH = 128;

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

    private final @Nullable String[] recentTexts = new String[TEXTS_REMEMBERED];

    public long of(@Nullable Object value) {
        return of(value, MAX_DEPTH, false);
    }

    /** @param standsForMany whether it begins a long collection, and so is met again whenever that is weighed */
    private long of(@Nullable Object value, int depth, boolean standsForMany) {
        if (value == null
                || depth == 0
                || value instanceof Enum
                || value instanceof Boolean
                || value instanceof DataType) {
            return 0;
        } else if (value instanceof String text) {
            return !standsForMany && isShared(text)
                    ? text.getBytes(UTF_8).length
                    : 3L * HEADER + COPIES * text.length();
        } else if (value instanceof byte[] bytes) {
            return HEADER + COPIES * bytes.length;
        } else if (value instanceof Collection<?> elements) {
            return ofAll(elements, value instanceof Set ? HASH_ENTRY : REFERENCE, depth, standsForMany);
        } else if (value instanceof Map<?, ?> map) {
            return ofAll(map.keySet(), HASH_ENTRY, depth, standsForMany) + ofAll(map.values(), 0, depth, standsForMany);
        } else if (value instanceof Optional<?> optional) {
            return HEADER + of(optional.orElse(null), depth, standsForMany);
        } else if (value instanceof Object[] array) {
            return ofAll(Arrays.asList(array), REFERENCE, depth, standsForMany);
        }
        return ofFields(value, depth, standsForMany);
    }

    /** Such as a constant. Only a commit's copy of it is the row's own. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isShared(String text) {
        if (text.length() > MAX_SHARED_LENGTH) {
            return false;
        }
        int place = Math.floorMod(text.hashCode(), TEXTS_REMEMBERED);
        boolean isRecent = recentTexts[place] == text;
        recentTexts[place] = text;
        return isRecent;
    }

    private long ofAll(Collection<?> elements, int bytesEach, int depth, boolean standsForMany) {
        boolean isSample = standsForMany || elements.size() > ELEMENTS_WEIGHED;
        long sum = 0;
        int weighed = 0;
        for (Iterator<?> rest = elements.iterator(); weighed < ELEMENTS_WEIGHED && rest.hasNext(); weighed++) {
            sum += bytesEach + of(rest.next(), depth - 1, isSample);
        }
        return 3 * HEADER + sum * elements.size() / Math.max(1, weighed);
    }

    private long ofFields(Object value, int depth, boolean standsForMany) {
        List<Field> fields = FIELDS.get(value.getClass());
        long sum = fields.isEmpty() ? OPAQUE : HEADER;
        try {
            for (Field field : fields) {
                sum += field.getType().isPrimitive()
                        ? Long.BYTES
                        : REFERENCE + of(field.get(value), depth - 1, standsForMany);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("an accessible field was refused", e);
        }
        return sum;
    }
}
