package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.operator.Timeline;
import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NewcomersTest {
    private static final int KEYS = 20 * Newcomers.MIN_BETWEEN_SWEEPS;

    private final Shard shard = new Shard(new KeyFormat(DataType.STRING), new ClassCopies());
    private final ValueState<Long> value = shard.value("value", DataType.LONG);
    private final MapState<Integer, Long> map = shard.map("map", DataType.INT, DataType.LONG);
    private final Timeline<Long> timeline = shard.timeline("timeline", Timeline.Layout.TIMES, DataType.LONG);

    @Test
    void keysThatComeAndGoTakeNoRoomAndLeaveNothingInTheCommit() {
        for (int key = 0; key < KEYS; key++) {
            fill(key);
            empty(key);
            shard.tidy();
            assertThat(shard.keyCount()).isLessThanOrEqualTo(Newcomers.MIN_BETWEEN_SWEEPS);
        }
        List<Block> blocks = new ArrayList<>();
        shard.commit(CommitScope.CHANGES, blocks::add);

        assertThat(blocks).isEmpty();
        assertThat(shard.keyCount()).isZero();
    }

    @ParameterizedTest
    @EnumSource(CommitScope.class)
    void theSlotsThatAreFreedBelongToNoKeyWithState(CommitScope scope) {
        Random random = new Random(1);
        Set<Integer> filled = new HashSet<>();
        for (int step = 1; step <= 3 * KEYS; step++) {
            int key = step / 2 + random.nextInt(500);
            if (filled.add(key) && random.nextInt(3) == 0) {
                fill(key);
            } else {
                filled.remove(key);
                empty(key);
            }
            shard.tidy();
            if (step % (KEYS / 2) == 0) {
                shard.commit(scope, block -> {});
                assertThat(shard.keyCount()).isEqualTo(filled.size());
            }
        }
        assertThat(shard.rowCount()).isEqualTo(3L * filled.size());
        for (int key : filled) {
            shard.select("key " + key);
            assertThat(List.of(value.get(), map.get(key), timeline.get(timeline.first())))
                    .containsOnly((long) key);
        }
    }

    private void fill(int key) {
        shard.select("key " + key);
        value.set((long) key);
        map.put(key, (long) key);
        timeline.put(key, 0, (long) key);
    }

    private void empty(int key) {
        shard.select("key " + key);
        value.clear();
        if (key % 2 == 0) {
            map.remove(key);
        } else {
            map.clear();
        }
        timeline.clear();
    }
}
