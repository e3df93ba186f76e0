package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.plan.StateSpec;
import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class MapTableTest {
    record Stamped(long step, String text) {}

    private final Shard shard = new Shard(new KeyFormat(DataType.LONG), new ClassCopies());

    @Test
    void keepsLongSubKeysApartWithinAndBeyondTheRangeOfAnInt() {
        assertKeeps(
                DataType.LONG,
                List.of(0L, -1L, 0xFFFFFFFFL, 1L << 32, 1L << 31, -1L << 31, Long.MIN_VALUE, Long.MAX_VALUE));
    }

    @Test
    void keepsIntSubKeysOfEitherSign() {
        assertKeeps(DataType.INT, List.of(0, -1, 1, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    @Test
    void aFallbackIsReturnedButNotStored() {
        MapState<Integer, String> map = shard.map("map", DataType.INT, DataType.STRING);
        shard.select(1L);
        for (int subKey = 0; subKey < 100; subKey++) {
            assertThat(map.getOrDefault(subKey, "none")).isEqualTo("none");
            assertThat(map.size()).isEqualTo(subKey);
            map.put(subKey, "some");
            assertThat(map.getOrDefault(-1, "none")).isEqualTo("none");
        }
        assertThat(map.toMap().values()).containsOnly("some");
    }

    @Test
    void agreesWithPlainMapsOnNumbers() {
        compareWithPlainMaps(DataType.LONG, index -> (long) index << 20);
    }

    @Test
    void agreesWithPlainMapsOnShortAndLongTexts() {
        compareWithPlainMaps(DataType.STRING, index -> "tag".repeat(index % 4) + index);
    }

    @Test
    void agreesWithPlainMapsOnTextsWithOneHashCode() {
        compareWithPlainMaps(DataType.STRING, InternerTest::colliding);
    }

    /** The maps swell and shrink by turns, so that their runs move, and gain and lose their index. */
    private <K> void compareWithPlainMaps(DataType<K> type, IntFunction<K> subKeys) {
        Random random = new Random(1);
        MapState<K, Stamped> map = shard.map("map", type, DataType.of(Stamped.class));
        Map<Long, Map<K, Stamped>> expected = new HashMap<>();
        List<Block> log = new ArrayList<>();
        for (int step = 0; step < 60_000; step++) {
            long key = random.nextInt(12);
            K subKey = subKeys.apply(random.nextInt(1 + (int) (key * key)));
            Map<K, Stamped> plain = expected.computeIfAbsent(key, unused -> new HashMap<>());
            shard.select(key);
            assertThat(map.get(subKey)).isEqualTo(plain.get(subKey));
            if (random.nextInt(2_000) == 0) {
                map.clear();
                plain.clear();
            } else if (random.nextInt(40) < (step / 6_000 % 2 == 0 ? 30 : 1)) {
                Stamped value = new Stamped(step, "at " + step);
                map.put(subKey, value);
                plain.put(subKey, value);
            } else {
                map.remove(subKey);
                plain.remove(subKey);
            }
            assertThat(map.size()).isEqualTo(plain.size());
            if (random.nextInt(300) == 0) {
                shard.commit(CommitScope.CHANGES, log::add);
            }
        }
        shard.commit(CommitScope.CHANGES, log::add);
        assertThat(shard.rowCount())
                .isEqualTo(expected.values().stream().mapToLong(Map::size).sum());

        Shard reopened = new Shard(new KeyFormat(DataType.LONG), new ClassCopies());
        MapState<K, Stamped> restored = reopened.map("map", type, DataType.of(Stamped.class));
        log.forEach(new TableLoader(
                new StateSpec("map", StateSpec.Kind.MAP, type, DataType.of(Stamped.class)),
                DataType.LONG,
                List.of(reopened),
                () -> {})::load);
        expected.forEach((key, plain) -> {
            shard.select(key);
            reopened.select(key);
            assertThat(map.toMap()).isEqualTo(plain).isEqualTo(restored.toMap());
        });
    }

    private <K> void assertKeeps(DataType<K> type, List<K> subKeys) {
        MapState<K, String> map = shard.map("map", type, DataType.STRING);
        Map<K, String> expected = new TreeMap<>();
        subKeys.forEach(subKey -> expected.put(subKey, "of " + subKey));
        shard.select(1L);
        expected.forEach(map::put);
        shard.select(2L);
        subKeys.forEach(subKey -> map.put(subKey, "other"));
        subKeys.forEach(map::remove);
        shard.commit(CommitScope.CHANGES, block -> {});

        assertThat(shard.keyCount()).isEqualTo(1);
        shard.select(1L);
        assertThat(map.toMap()).containsExactlyEntriesOf(expected);
        expected.forEach((subKey, value) -> assertThat(map.get(subKey)).isEqualTo(value));
    }
}
