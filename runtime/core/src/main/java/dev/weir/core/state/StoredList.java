package dev.weir.core.state;

import dev.weir.core.operator.Timeline;
import dev.weir.state.Expiry;
import dev.weir.state.ListState;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list as a timeline of positions, which only ever count up from the last one. */
public final class StoredList<T> implements ListState<T> {
    private final Timeline<T> elements;

    public StoredList(Expiries tables, String table, DataType<T> type, @Nullable Expiry expiry) {
        this(tables.timeline(table, Timeline.Layout.POSITIONS, type, expiry));
    }

    public StoredList(Timeline<T> elements) {
        this.elements = elements;
    }

    @Override
    public void add(T element) {
        int last = elements.last();
        elements.put(last == Timeline.NONE ? 0 : elements.time(last) + 1, 0, element);
    }

    @Override
    public @Nullable T pollFirst() {
        int first = elements.first();
        if (first == Timeline.NONE) {
            return null;
        }
        T element = elements.get(first);
        elements.remove(first);
        return element;
    }

    @Override
    public int size() {
        return elements.size();
    }

    @Override
    public List<T> toList() {
        List<T> copy = new ArrayList<>(elements.size());
        for (int entry = elements.first(); entry != Timeline.NONE; entry = elements.next(entry)) {
            copy.add(elements.get(entry));
        }
        return Collections.unmodifiableList(copy);
    }

    @Override
    public void clear() {
        elements.clear();
    }
}
