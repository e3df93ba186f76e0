package dev.weir.testkit;

import static java.util.stream.Collectors.groupingBy;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.Pipeline;
import dev.weir.store.StoredState;
import dev.weir.stream.OrderedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A pipeline over some events, with a naive model of what it must write and store. One object serves one history. */
abstract class Scenario implements Dataflow {
    enum Kind {
        ROUTES(Routes::new),
        AGGREGATES(Aggregates::new),
        KEY_TYPES(KeyTypes::new),
        VALUES(Values::new),
        MAPS(Maps::new),
        TIMERS(events -> new Timers(events, false)),
        SET_ASIDE(events -> new Timers(events, true));

        @SuppressWarnings("ImmutableEnumChecker") // constructor references
        private final Function<List<Event>, Scenario> constructor;

        Kind(Function<List<Event>, Scenario> constructor) {
            this.constructor = constructor;
        }

        Scenario over(List<Event> events) {
            return constructor.apply(events);
        }
    }

    final List<Event> events;
    final MemorySink<Line> output = Fixtures.sink(Line.class);

    Scenario(List<Event> events) {
        this.events = events;
    }

    /** Compares what a finished history has written and stored with the model. */
    abstract void verify(StoredState stored);

    OnError onError() {
        return OnError.STOP;
    }

    final OrderedStream<Event> read(Pipeline p) {
        return p.<Event>of("events", events).as(Event.class);
    }

    /** What {@code result} makes of each key's events. */
    final <V> Map<Long, V> perKey(Function<List<Event>, V> result) {
        return events.stream()
                .collect(groupingBy(Event::key, Collectors.collectingAndThen(Collectors.toList(), result)));
    }

    static <V> Map<Long, V> table(StoredState stored, String name, DataType<V> type) {
        return stored.values(name, DataType.LONG, type);
    }
}
