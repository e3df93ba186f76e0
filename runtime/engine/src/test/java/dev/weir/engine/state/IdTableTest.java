package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdTableTest {
    private final IdTable table = new IdTable();

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32, 0xFFFFFFFFL})
    void reservesNoCode(long code) {
        assertThat(idsOf(code)).isEmpty();
        table.add(code, 0);
        assertThat(idsOf(code)).containsExactly(0);
        assertThat(idsOf(code ^ (1L << 40))).isEmpty();
        table.remove(code, 0);
        assertThat(idsOf(code)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000, 100_000})
    void agreesWithAMultimapAsItGrowsAndShrinks(int distinctCodes) {
        Random random = new Random(distinctCodes);
        long[] codes = random.longs(distinctCodes).toArray();
        Map<Long, List<Integer>> model = new HashMap<>();
        for (int id = 0; id < distinctCodes * 4; id++) {
            long code = codes[random.nextInt(distinctCodes)];
            List<Integer> ids = model.computeIfAbsent(code, unused -> new ArrayList<>());
            if (ids.isEmpty() || random.nextBoolean()) {
                table.add(code, id);
                ids.add(id);
            } else {
                table.remove(code, ids.remove(random.nextInt(ids.size())));
            }
        }
        model.forEach((code, ids) -> assertThat(idsOf(code)).isEqualTo(ids));
    }

    @Test
    void closesGapsInARunThatWrapsAroundTheEnd() {
        Random random = new Random(1);
        // Room for the run, so that the table keeps its size while the run is in it.
        IntStream.range(0, 40).forEach(id -> table.add(id, id));
        IntStream.range(0, 40).forEach(id -> table.remove(id, id));
        for (int round = 0; round < 200; round++) {
            long[] codes = random.longs().filter(this::livesAtAnEnd).limit(8).toArray();
            List<Integer> ids = new ArrayList<>(IntStream.range(0, 8).boxed().toList());
            ids.forEach(id -> table.add(codes[id], id));
            Collections.shuffle(ids, random);
            while (!ids.isEmpty()) {
                int gone = ids.remove(0);
                table.remove(codes[gone], gone);
                assertThat(idsOf(codes[gone])).isEmpty();
                ids.forEach(id -> assertThat(idsOf(codes[id])).containsExactly(id));
            }
        }
    }

    @Test
    void guessesMostIdsAndNeverAWrongOne() {
        long[] codes = LongStream.range(0, 2_000).map(index -> index << 32).toArray();
        IntStream.range(0, 1_000).forEach(id -> table.add(codes[id], id));
        int[] ids = new int[codes.length];

        table.guess(codes, 0, codes.length, ids);

        IntStream.range(0, 1_000).forEach(id -> assertThat(ids[id]).isIn(id, IdTable.ABSENT));
        IntStream.range(1_000, 2_000).forEach(id -> assertThat(ids[id]).isEqualTo(IdTable.ABSENT));
        assertThat(IntStream.of(ids).filter(id -> id != IdTable.ABSENT).count()).isGreaterThan(500);
    }

    /** Whether the code's home is the first cell or one of the last two. */
    private boolean livesAtAnEnd(long code) {
        int home = table.home(code);
        return home == 0 || table.after(home) == 0 || table.after(table.after(home)) == 0;
    }

    private List<Integer> idsOf(long code) {
        List<Integer> ids = new ArrayList<>();
        for (int cell = table.first(code); table.idAt(cell) != IdTable.ABSENT; cell = table.next(code, cell)) {
            ids.add(table.idAt(cell));
        }
        Collections.sort(ids);
        return ids;
    }
}
