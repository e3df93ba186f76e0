package dev.weir.testkit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.store.StoredState;
import dev.weir.type.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Value state in each of its layouts. Keys often lose all their state, so that their slots are reused. */
final class Values extends Scenario {
    record Last(Instant time, String label) {}

    record Profile(int visits, double score, boolean odd, Last last) {
        static final Profile NONE = new Profile(0, -0.0, false, new Last(Instant.EPOCH, ""));

        Profile with(Event event) {
            Last now = new Last(Instant.ofEpochSecond(event.time(), event.id()), "e" + event.id());
            return new Profile(visits + 1, score / 2 + event.amount(), !odd, now);
        }
    }

    Values(List<Event> events) {
        super(events);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        read(p).keyBy(Event::key).process("v", Remember::new).writeTo("output", output);
    }

    private static boolean forgets(Event event) {
        return event.amount() < 30;
    }

    private static final class Remember extends StatefulFunction<Long, Event, Line> {
        private final ValueState<Long> sum = value("sum", Long.class);
        private final ValueState<Profile> profile = value("profile", Profile.class);
        private final ValueState<List<Integer>> ids = value("ids", DataType.listOf(DataType.INT));
        private final ValueState<byte[]> bytes = value("bytes", DataType.BYTES);

        @Override
        protected void onEvent(Long key, Event event, Output<Line> out) {
            out.emit(Line.of(key, sum.get(), profile.get(), ids.get(), Arrays.toString(bytes.get())));
            if (forgets(event)) {
                List.of(sum, profile, ids, bytes).forEach(ValueState::clear);
                return;
            }
            sum.set(sum.getOrDefault(0L) + event.amount());
            profile.set(profile.getOrDefault(Profile.NONE).with(event));
            List<Integer> list = new ArrayList<>(ids.getOrDefault(List.of()));
            list.add(event.id());
            ids.set(list);
            byte[] array = {(byte) event.amount()};
            bytes.set(array);

            // None of this may reach the state.
            list.clear();
            array[0] = -1;
            bytes.get()[0] = -2;
        }
    }

    @Override
    void verify(StoredState stored) {
        Map<Long, List<Event>> kept = new HashMap<>();
        List<Line> expected = new ArrayList<>();
        for (Event event : events) {
            List<Event> own = kept.computeIfAbsent(event.key(), unused -> new ArrayList<>());
            expected.add(own.isEmpty() ? Line.of(event.key(), "null null null null") : describe(event.key(), own));
            own.add(event);
            if (forgets(event)) {
                kept.remove(event.key());
            }
        }
        assertThat(Line.byKey(output.elements())).isEqualTo(Line.byKey(expected));
        assertThat(table(stored, "v_profile", DataType.of(Profile.class)))
                .isEqualTo(kept.keySet().stream().collect(toMap(key -> key, key -> profileOf(kept.get(key)))));
        assertThat(List.of("v_sum", "v_ids", "v_bytes"))
                .allSatisfy(name -> assertThat(stored.rows(name)).hasSize(kept.size()));
    }

    private static Line describe(long key, List<Event> own) {
        return Line.of(
                key,
                own.stream().mapToLong(Event::amount).sum(),
                profileOf(own),
                own.stream().map(Event::id).toList(),
                List.of(own.get(own.size() - 1).amount()));
    }

    private static Profile profileOf(List<Event> own) {
        Profile profile = Profile.NONE;
        for (Event event : own) {
            profile = profile.with(event);
        }
        return profile;
    }
}
