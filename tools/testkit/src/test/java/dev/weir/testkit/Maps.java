package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.MapState;
import dev.weir.store.StoredRow;
import dev.weir.store.StoredState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Map state under puts, removals and clearings, several to a call so that they meet within one commit. */
final class Maps extends Scenario {
    Maps(List<Event> events) {
        super(events);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        read(p).keyBy(Event::key).process("m", Edit::new).writeTo("output", output);
    }

    private static void edit(Event event, BiConsumer<String, Integer> put, Consumer<String> remove, Runnable clear) {
        SplittableRandom random = new SplittableRandom(event.hashCode());
        for (int edits = random.nextInt(5); edits > 0; edits--) {
            String subKey = "s" + random.nextInt(4);
            switch (random.nextInt(8)) {
                case 0 -> clear.run();
                case 1, 2, 3 -> remove.accept(subKey);
                default -> put.accept(subKey, event.id());
            }
        }
    }

    private static final class Edit extends StatefulFunction<Long, Event, Line> {
        private final MapState<String, Integer> map = map("map", String.class, Integer.class);

        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            edit(event, map::put, map::remove, map::clear);
            out.emit(Line.of(key, map.toMap(), map.size(), map.get("s0")));
        }
    }

    @Override
    void verify(StoredState stored) {
        Map<Long, Map<String, Integer>> maps = new HashMap<>();
        List<Line> expected = new ArrayList<>();
        for (Event event : events) {
            Map<String, Integer> map = maps.computeIfAbsent(event.key(), unused -> new TreeMap<>());
            edit(event, map::put, map::remove, map::clear);
            expected.add(Line.of(event.key(), map, map.size(), map.get("s0")));
        }
        assertThat(Line.byKey(output.elements())).isEqualTo(Line.byKey(expected));

        Set<StoredRow> rows = new HashSet<>();
        maps.forEach((key, map) -> map.forEach((subKey, value) -> rows.add(new StoredRow(key, subKey, value))));
        assertThat(new HashSet<>(stored.rows("m_map"))).isEqualTo(rows);
    }
}
