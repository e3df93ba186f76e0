package dev.weir.core.codec;

import dev.weir.type.DataType;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An unmodifiable collection that remembers the type it was checked against, so that storing it again takes no time
 * whatever its size. Each owns the collection that it is given.
 */
interface Frozen {
    // The classes behind the JDK's "of" and "copyOf", which has others for the smallest sizes.
    Class<?> SHORT_LIST = List.of(0).getClass();
    Class<?> LONG_LIST = List.of().getClass();
    List<Class<?>> OTHER_IMMUTABLES = List.of(
            Set.of().getClass(),
            Set.of(0).getClass(),
            Map.of().getClass(),
            Map.of(0, 0).getClass());

    DataType<?> type();

    /** Whether the collection itself can never change; its elements may. An unmodifiable view does not count. */
    static boolean isImmutable(Object collection) {
        Class<?> actual = collection.getClass();
        // Lists are by far the commonest, and a search costs several times as much as these two tests.
        return actual == SHORT_LIST
                || actual == LONG_LIST
                || collection instanceof Frozen
                || OTHER_IMMUTABLES.contains(actual);
    }

    final class OfList extends AbstractList<Object> implements Frozen, RandomAccess {
        private final DataType<?> type;
        private final List<Object> elements;

        OfList(DataType<?> type, List<Object> elements) {
            this.type = type;
            this.elements = elements;
        }

        @Override
        public DataType<?> type() {
            return type;
        }

        @Override
        public Object get(int index) {
            return elements.get(index);
        }

        @Override
        public int size() {
            return elements.size();
        }
    }

    final class OfSet extends AbstractSet<Object> implements Frozen {
        private final DataType<?> type;
        private final Set<Object> elements;

        OfSet(DataType<?> type, Set<Object> elements) {
            this.type = type;
            this.elements = Collections.unmodifiableSet(elements);
        }

        @Override
        public DataType<?> type() {
            return type;
        }

        @Override
        public boolean contains(@Nullable Object element) {
            return elements.contains(element);
        }

        @Override
        public Iterator<Object> iterator() {
            return elements.iterator();
        }

        @Override
        public int size() {
            return elements.size();
        }
    }

    final class OfMap extends AbstractMap<Object, Object> implements Frozen {
        private final DataType<?> type;
        private final Map<Object, Object> entries;

        OfMap(DataType<?> type, Map<Object, Object> entries) {
            this.type = type;
            this.entries = Collections.unmodifiableMap(entries);
        }

        @Override
        public DataType<?> type() {
            return type;
        }

        @Override
        public boolean containsKey(@Nullable Object key) {
            return entries.containsKey(key);
        }

        @Override
        public @Nullable Object get(@Nullable Object key) {
            return entries.get(key);
        }

        @Override
        public Set<Map.Entry<Object, Object>> entrySet() {
            return entries.entrySet();
        }
    }
}
