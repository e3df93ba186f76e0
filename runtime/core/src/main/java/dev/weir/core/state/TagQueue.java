package dev.weir.core.state;

import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline;
import dev.weir.core.operator.Timeline.Moment;
import dev.weir.core.plan.StateSpec;
import dev.weir.state.MapState;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** The current key's tags, each with a time: in order of time, and then of putting. It takes two tables. */
public final class TagQueue<T> {
    private final MapState<T, Moment> places;
    private final Timeline<T> order;

    /** @param table names the table from tag to place, after which the one that keeps the order is named */
    public TagQueue(Tables tables, String table, DataType<T> tagType) {
        this.places = tables.map(table, tagType, DataType.of(Moment.class));
        this.order = tables.timeline(StateSpec.upkeep("order", table), Timeline.Layout.MOMENTS, tagType);
    }

    public @Nullable Moment placeOf(T tag) {
        return places.get(tag);
    }

    /** Adds a tag or moves it, and returns its place. */
    public Moment put(T tag, long time) {
        leaveOrder(places.get(tag));
        Moment place = new Moment(time, order.sequence(order.add(time, tag)));
        places.put(tag, place);
        return place;
    }

    public void remove(T tag) {
        leaveOrder(places.get(tag));
        places.remove(tag);
    }

    /** The least time of any tag, or {@link Time#END} if there is none. */
    public long firstTime() {
        int first = order.first();
        return first == Timeline.NONE ? Time.END : order.time(first);
    }

    /** The tag that comes first, of which there must be one. */
    public T first() {
        return order.get(order.first());
    }

    public int size() {
        return order.size();
    }

    void clear() {
        places.clear();
        order.clear();
    }

    private void leaveOrder(@Nullable Moment place) {
        if (place != null) {
            order.remove(order.find(place.time(), place.sequence()));
        }
    }
}
