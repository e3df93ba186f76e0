package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EntryIdsTest {
    @Test
    void anIdIsNeverOutTwiceAndFreedOnesComeBack() {
        EntryIds ids = new EntryIds();
        List<Integer> inUse = new ArrayList<>();
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            if (inUse.size() == 90) {
                ids.free(inUse.remove(random.nextInt(90)));
            }
            int spare = ids.spare();
            assertThat(ids.take()).isEqualTo(spare).isNotIn(inUse).isLessThanOrEqualTo(120);
            inUse.add(spare);
        }
    }
}
