package dev.weir.core.state;

import dev.weir.core.operator.Timeline;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;

final class ExpiringTimeline<V> extends ForwardingTimeline<V> implements WriteTimes.Entries<Timeline.Moment> {
    private final WriteTimes<Moment> times;

    ExpiringTimeline(Timeline<V> timeline, Lifespan lifespan) {
        super(timeline);
        this.times = new WriteTimes<>(this, DataType.of(Moment.class), lifespan);
    }

    @Override
    public int put(long time, long sequence, V value) {
        int entry = timeline.put(time, sequence, value);
        times.written(new Moment(time, sequence));
        return entry;
    }

    @Override
    public void remove(int entry) {
        times.removed(placeOf(entry));
        timeline.remove(entry);
    }

    @Override
    public void clear() {
        timeline.clear();
        times.cleared();
    }

    @Override
    public Iterable<Moment> subKeys() {
        List<Moment> places = new ArrayList<>();
        for (int entry = first(); entry != NONE; entry = next(entry)) {
            places.add(placeOf(entry));
        }
        return places;
    }

    @Override
    public void drop(Moment place) {
        remove(find(place.time(), place.sequence()));
    }

    private Moment placeOf(int entry) {
        return new Moment(time(entry), sequence(entry));
    }
}
