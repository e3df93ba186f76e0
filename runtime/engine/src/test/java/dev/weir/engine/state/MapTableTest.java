package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MapTableTest {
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
