package dev.weir.core.state;

import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline;
import dev.weir.state.Expiry;
import dev.weir.state.OrderedListState;
import dev.weir.state.Timestamped;
import dev.weir.type.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A timeline in the terms that users know. */
public final class StoredOrderedList<T> implements OrderedListState<T> {
    private static final Instant EARLIEST = Instant.ofEpochMilli(-Time.LIMIT);
    private static final Instant LATEST = Instant.ofEpochMilli(Time.LIMIT);

    private final Timeline<T> elements;

    public StoredOrderedList(Expiries tables, String table, DataType<T> type, @Nullable Expiry expiry) {
        this.elements = tables.timeline(table, Timeline.Layout.MOMENTS, type, expiry);
    }

    @Override
    public void add(Instant time, T value) {
        elements.add(Time.checked(time.toEpochMilli()), value);
    }

    @Override
    public @Nullable Timestamped<T> first() {
        int first = elements.first();
        return first == Timeline.NONE ? null : elementAt(first);
    }

    @Override
    public List<Timestamped<T>> range(Instant from, Instant until) {
        List<Timestamped<T>> copy = new ArrayList<>();
        long end = bound(until);
        for (int entry = elements.ceiling(bound(from), 0); isBefore(entry, end); entry = elements.next(entry)) {
            copy.add(elementAt(entry));
        }
        return Collections.unmodifiableList(copy);
    }

    @Override
    public int size() {
        return elements.size();
    }

    @Override
    public void clearRange(Instant from, Instant until) {
        long end = bound(until);
        for (int entry = elements.ceiling(bound(from), 0); isBefore(entry, end); ) {
            int next = elements.next(entry);
            elements.remove(entry);
            entry = next;
        }
    }

    @Override
    public void clear() {
        elements.clear();
    }

    private boolean isBefore(int entry, long end) {
        return entry != Timeline.NONE && elements.time(entry) < end;
    }

    private Timestamped<T> elementAt(int entry) {
        return new Timestamped<>(Instant.ofEpochMilli(elements.time(entry)), elements.get(entry));
    }

    private static long bound(Instant time) {
        return time.isBefore(EARLIEST) ? -Time.LIMIT : time.isAfter(LATEST) ? Time.END : time.toEpochMilli();
    }
}
