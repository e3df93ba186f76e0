package dev.weir.core.state;

import dev.weir.core.operator.Timeline;

/** A timeline that reads straight from another, and has something to add to its writes. */
abstract class ForwardingTimeline<V> implements Timeline<V> {
    final Timeline<V> timeline;

    ForwardingTimeline(Timeline<V> timeline) {
        this.timeline = timeline;
    }

    @Override
    public final int size() {
        return timeline.size();
    }

    @Override
    public final int first() {
        return timeline.first();
    }

    @Override
    public final int last() {
        return timeline.last();
    }

    @Override
    public final int next(int entry) {
        return timeline.next(entry);
    }

    @Override
    public final int previous(int entry) {
        return timeline.previous(entry);
    }

    @Override
    public final int ceiling(long time, long sequence) {
        return timeline.ceiling(time, sequence);
    }

    @Override
    public final long time(int entry) {
        return timeline.time(entry);
    }

    @Override
    public final long sequence(int entry) {
        return timeline.sequence(entry);
    }

    @Override
    public final V get(int entry) {
        return timeline.get(entry);
    }

    @Override
    public final void set(int entry, V value) {
        put(time(entry), sequence(entry), value);
    }
}
