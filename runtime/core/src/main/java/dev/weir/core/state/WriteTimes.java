package dev.weir.core.state;

import dev.weir.core.operator.Timeline.Moment;
import dev.weir.type.DataType;

/** When each entry of a collection was written, by its sub-key. */
final class WriteTimes<T> implements Lifespan.Rows {
    /** The collection itself. */
    interface Entries<T> {
        int size();

        Iterable<T> subKeys();

        /** Removes an entry, and with it its write time. */
        void drop(T subKey);
    }

    private final Entries<T> entries;
    private final Lifespan lifespan;
    private final TagQueue<T> times;

    WriteTimes(Entries<T> entries, DataType<T> subKeyType, Lifespan lifespan) {
        this.entries = entries;
        this.lifespan = lifespan;
        this.times = lifespan.declareWriteTimes(subKeyType);
        lifespan.govern(this);
    }

    void written(T subKey) {
        long time = lifespan.writeTime();
        Moment before = times.placeOf(subKey);
        if (before == null || before.time() < time) {
            times.put(subKey, time);
            lifespan.cover(time);
        }
    }

    void removed(T subKey) {
        times.remove(subKey);
        if (times.size() == 0) {
            lifespan.release();
        }
    }

    void cleared() {
        times.clear();
        lifespan.release();
    }

    @Override
    public long oldest() {
        return times.firstTime();
    }

    @Override
    public void dropOldest() {
        entries.drop(times.first());
    }

    @Override
    public void adopt(long time) {
        if (times.size() < entries.size()) {
            for (T subKey : entries.subKeys()) {
                if (times.placeOf(subKey) == null) {
                    times.put(subKey, time);
                }
            }
        }
    }
}
