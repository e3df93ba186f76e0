package dev.weir.engine.state;

import static dev.weir.core.operator.Timeline.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.operator.Timeline.Moment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineListsTest {
    private static final int SLOTS = 3;
    private static final int STEPS = 20_000;

    private final TimelineLists lists = new TimelineLists();
    private final List<TreeMap<Moment, Integer>> models = Stream.generate(() -> new TreeMap<Moment, Integer>(
                    Comparator.comparingLong(Moment::time).thenComparingLong(Moment::sequence)))
            .limit(SLOTS)
            .toList();

    /** The lists swell and shrink by turns, so that each gains and loses its tree many times. */
    @ParameterizedTest
    @ValueSource(longs = {1, 40, Long.MAX_VALUE})
    void agreesWithASortedMap(long greatestTime) {
        Random random = new Random(greatestTime);
        EntryIds ids = new EntryIds();
        lists.growSlots(SLOTS);
        lists.growEntries(STEPS);
        for (int step = 0; step < STEPS; step++) {
            int slot = random.nextInt(SLOTS);
            TreeMap<Moment, Integer> model = models.get(slot);
            Moment place = new Moment(random.nextLong(-greatestTime, greatestTime), random.nextInt(50));
            Map.Entry<Moment, Integer> above = model.ceilingEntry(place);
            int ceiling = lists.ceiling(slot, place.time(), place.sequence());
            assertThat(ceiling).isEqualTo(above == null ? NONE : above.getValue());

            boolean adds = random.nextInt(10) < (step / 400 % 2 == 0 ? 8 : 1);
            if (adds && !model.containsKey(place)) {
                model.put(place, ids.spare());
                lists.insert(slot, ids.take(), place.time(), place.sequence(), ceiling);
            } else if (!model.isEmpty()) {
                int entry = model.remove(above == null ? model.firstKey() : above.getKey());
                lists.remove(entry);
                ids.free(entry);
            }
            assertThat(lists.size(slot)).isEqualTo(model.size());
            assertThat(entriesOf(slot)).isEqualTo(List.copyOf(model.values()));
        }
    }

    private List<Integer> entriesOf(int slot) {
        List<Integer> entries = new ArrayList<>();
        for (int entry = lists.last(slot); entry != NONE; entry = lists.previous(entry)) {
            entries.add(0, entry);
        }
        return entries;
    }
}
