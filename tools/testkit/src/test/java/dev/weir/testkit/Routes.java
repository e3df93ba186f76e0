package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.function.StatefulFunction;
import dev.weir.store.StoredState;
import dev.weir.stream.OrderedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.util.Collections;
import java.util.List;

/** Stateless steps, side outputs, fan-out and merges, with the order that each must keep. */
final class Routes extends Scenario {
    private static final SideOutput<Event> ODD = SideOutput.of("odd", Event.class);

    private final MemorySink<Integer> copies = Fixtures.sink(Integer.class);

    Routes(List<Event> events) {
        super(events);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        OrderedStream<Event> input = read(p);
        input.filter(event -> event.amount() > 20)
                .flatMap(event -> Collections.nCopies(event.amount() % 3, event))
                .as(Event.class)
                .map(Event::id)
                .writeTo("copies", copies);

        OrderedStream<Event> even = input.<Event>mapMulti((event, out) -> {
                    if (event.amount() % 2 == 0) {
                        out.emit(event);
                    } else {
                        out.emit(ODD, event);
                    }
                })
                .as(Event.class);
        even.merge(even.side(ODD).map(event -> event))
                .keyBy(Event::key)
                .process("diamond", Trail::new)
                .writeTo("output", output);

        input.keyBy(Event::key).fold("folded", 0L, (Long hash, Event event) -> hash * 31 + event.id());
        input.merge(p.<Event>of("again", events.subList(0, events.size() / 2)).as(Event.class))
                .keyBy(Event::key)
                .count("merged");
    }

    @Override
    void verify(StoredState stored) {
        assertThat(copies.elements())
                .isEqualTo(events.stream()
                        .filter(event -> event.amount() > 20)
                        .flatMap(event -> Collections.nCopies(event.amount() % 3, event.id()).stream())
                        .toList());
        assertThat(Line.byKey(output.elements()))
                .isEqualTo(perKey(own -> own.stream()
                        .map(event -> Line.of(event.key(), event.id()))
                        .toList()));
        assertThat(table(stored, "folded", DataType.LONG))
                .isEqualTo(perKey(own -> own.stream().mapToLong(Event::id).reduce(0, (hash, id) -> hash * 31 + id)));
        assertThat(table(stored, "merged", DataType.LONG))
                .isEqualTo(perKey(own -> own.size()
                        + own.stream()
                                .filter(event -> event.id() < events.size() / 2)
                                .count()));
    }

    private static final class Trail extends StatefulFunction<Long, Event, Line> {
        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            out.emit(Line.of(key, event.id()));
        }
    }
}
