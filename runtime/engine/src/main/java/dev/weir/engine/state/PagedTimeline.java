package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Timeline;
import dev.weir.core.stage.Moment;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** A timeline's handle that first fetches whatever a call needs from {@link TimelinePages}. It is copied per type, to be inlined. */
final class PagedTimeline implements Timeline<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Timeline<Object> resident;
    private final PagedSlots paged;
    private final Cursor cursor;

    PagedTimeline(Timeline<Object> resident, PagedSlots paged, Cursor cursor) {
        this.resident = resident;
        this.paged = paged;
        this.cursor = cursor;
    }

    @Override
    public int size() {
        Pages pages = paged.at(cursor);
        return resident.size() + (pages == null ? 0 : pages.rows());
    }

    @Override
    public int first() {
        fetchFrom(Long.MIN_VALUE, Long.MIN_VALUE);
        return resident.first();
    }

    @Override
    public int last() {
        if (paged.at(cursor) instanceof TimelinePages pages) {
            pages.fetchBefore(null, placeOf(resident.last()));
        }
        return resident.last();
    }

    @Override
    public int lastAt(long time) {
        if (paged.at(cursor) != null) {
            last();
        }
        return resident.lastAt(time);
    }

    @Override
    public int next(int entry) {
        if (paged.at(cursor) instanceof TimelinePages pages) {
            pages.fetchFrom(requireNonNull(placeOf(entry)), placeOf(resident.next(entry)));
        }
        return resident.next(entry);
    }

    @Override
    public int previous(int entry) {
        if (paged.at(cursor) instanceof TimelinePages pages) {
            pages.fetchBefore(placeOf(entry), placeOf(resident.previous(entry)));
        }
        return resident.previous(entry);
    }

    @Override
    public int ceiling(long time, long sequence) {
        fetchFrom(time, sequence);
        return resident.ceiling(time, sequence);
    }

    @Override
    public long time(int entry) {
        return resident.time(entry);
    }

    @Override
    public long sequence(int entry) {
        return resident.sequence(entry);
    }

    @Override
    public Object get(int entry) {
        return resident.get(entry);
    }

    @Override
    public void set(int entry, Object value) {
        resident.set(entry, value);
    }

    @Override
    public int put(long time, long sequence, Object value) {
        fetchFrom(time, sequence);
        return resident.put(time, sequence, value);
    }

    @Override
    public void remove(int entry) {
        resident.remove(entry);
    }

    @Override
    public void clear() {
        Pages pages = paged.at(cursor);
        if (pages != null) {
            pages.discard();
        }
        resident.clear();
    }

    private void fetchFrom(long time, long sequence) {
        if (paged.at(cursor) instanceof TimelinePages pages) {
            pages.fetchFrom(new Moment(time, sequence), placeOf(resident.ceiling(time, sequence)));
        }
    }

    private @Nullable Moment placeOf(int entry) {
        return entry == NONE ? null : new Moment(resident.time(entry), resident.sequence(entry));
    }
}
