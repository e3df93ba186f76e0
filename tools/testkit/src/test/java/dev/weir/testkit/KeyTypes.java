package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.store.StoredState;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One count per kind of key, with a regrouping between each and the next. */
final class KeyTypes extends Scenario {
    enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    record Pair(String name, int number) {}

    private final Map<String, Function<Event, String>> keyTexts = new HashMap<>();
    private final Map<String, MemorySink<Line>> sinks = new HashMap<>(Map.of("longs", output));

    KeyTypes(List<Event> events) {
        super(events);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        EventStream<Event> stream = read(p);
        stream = count(stream, "longs", DataType.LONG, event -> event.key() << 40);
        stream = count(stream, "ints", DataType.INT, event -> -event.amount() % 5);
        // "Aa" and "BB" have the same String.hashCode.
        stream = count(
                stream,
                "strings",
                DataType.STRING,
                event -> List.of("", "Aa", "BB", "żółw").get(event.amount() % 4));
        stream =
                count(stream, "records", DataType.of(Pair.class), event -> new Pair("k" + event.key(), event.id() % 2));
        stream = count(stream, "enums", DataType.of(Suit.class), event -> Suit.values()[event.amount() % 3]);
        stream = count(stream, "bytes", DataType.BYTES, event -> new byte[event.amount() % 4]);
        count(stream, "decimals", DataType.DECIMAL, event -> BigDecimal.valueOf(event.key(), 1));
    }

    private <K> EventStream<Event> count(
            EventStream<Event> stream, String name, DataType<K> type, Function<Event, K> key) {
        keyTexts.put(name, event -> textOf(key.apply(event)));
        KeyedStream<K, Event> passed = stream.keyBy(key::apply, type).process(name + "_pass", Pass<K>::new);
        passed.count(name)
                .atEnd()
                .mapWithKey((found, count) -> Line.of(count, name, textOf(found)))
                .writeTo(name + "_output", sinkOf(name));
        return passed;
    }

    private MemorySink<Line> sinkOf(String name) {
        return sinks.computeIfAbsent(name, unused -> Fixtures.sink(Line.class));
    }

    @Override
    void verify(StoredState stored) {
        assertThat(keyTexts).hasSize(7).allSatisfy((name, keyText) -> {
            Map<String, Long> counts = new HashMap<>();
            for (Event event : events) {
                counts.merge(keyText.apply(event), 1L, Long::sum);
            }
            assertThat(sinkOf(name).elements())
                    .containsExactlyInAnyOrderElementsOf(counts.entrySet().stream()
                            .map(count -> Line.of(count.getValue(), name, count.getKey()))
                            .toList());
            assertThat(stored.rows(name)).hasSize(counts.size());
        });
    }

    private static String textOf(Object key) {
        if (key instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        return key instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : key.toString();
    }

    private static final class Pass<K> extends StatefulFunction<K, Event, Event> {
        @Override
        protected void onEvent(K key, Event event, Output<Event> out) {
            out.emit(event);
        }
    }
}
