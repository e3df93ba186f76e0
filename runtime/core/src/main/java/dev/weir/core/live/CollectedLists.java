package dev.weir.core.live;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.KeyOrder;
import dev.weir.core.operator.Peek;
import dev.weir.core.operator.Timeline;
import dev.weir.type.DataType;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lists of a {@link CollectStep}. They only grow, so a long one is copied once and then extended, and each
 * request gets a view of as much as there was. The garbage collector may drop the copies, which bounds their memory.
 */
final class CollectedLists implements Probe.Reader {
    /** A shorter list is quicker to copy than to look for. */
    private static final int LONG_LIST = 32;

    private final Peek peek;
    private final Timeline<Object> elements;
    private final Comparator<Object> keyOrder;
    private final Freezer<Object> keyFreezer;

    /** Elements that a request could change must be copied for each. */
    private final boolean canShare;

    private WeakReference<Map<Object, Copy>> copies = new WeakReference<>(null);

    CollectedLists(Peek peek, String table, DataType<Object> keyType, DataType<?> elementType) {
        this.keyFreezer = Freezer.of(keyType);
        this.canShare = !Freezer.of(elementType).isMutable();
        this.peek = peek;
        this.elements = peek.timeline(table);
        this.keyOrder = KeyOrder.of(keyType);
    }

    @Override
    public @Nullable List<Object> read(Object key) {
        int size = peek.select(key) ? elements.size() : 0;
        if (size == 0) {
            return null;
        }
        Copy copy = canShare && size >= LONG_LIST
                ? copies().computeIfAbsent(keyFreezer.freeze(key), unused -> new Copy())
                : new Copy();
        return copy.extendedTo(size, elements);
    }

    private Map<Object, Copy> copies() {
        Map<Object, Copy> kept = copies.get();
        if (kept == null) {
            kept = new TreeMap<>(keyOrder);
            copies = new WeakReference<>(kept);
        }
        return kept;
    }

    private static final class Copy {
        /** A cell is written once, so a view may be kept, and read on other threads. */
        private Object[] values = {};

        private int count;
        private long lastPosition;

        List<Object> extendedTo(int size, Timeline<Object> elements) {
            if (size > values.length) {
                values = Arrays.copyOf(values, Math.max(size, count + count / 2));
            }
            for (int entry = Timeline.NONE; count < size; count++) {
                entry = entry == Timeline.NONE ? firstUncopied(elements) : elements.next(entry);
                values[count] = elements.get(entry);
                lastPosition = elements.time(entry);
            }
            return Collections.unmodifiableList(Arrays.asList(values).subList(0, size));
        }

        private int firstUncopied(Timeline<Object> elements) {
            return count == 0 ? elements.first() : elements.ceiling(lastPosition + 1, 0);
        }
    }
}
