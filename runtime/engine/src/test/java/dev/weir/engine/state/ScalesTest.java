package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScalesTest {
    private static final long ROW_BYTES = 8192;
    private static final int WAVES_TO_SETTLE = 32;

    /** Rows in arrays that have room to spare each time they have grown. */
    private static final class Rows implements Weighable {
        private final IntToLongFunction bytesOfRow;
        private long arrayBytes;
        private int ids;
        private int capacity;

        Rows(IntToLongFunction bytesOfRow) {
            this.bytesOfRow = bytesOfRow;
        }

        void add(int count) {
            ids += count;
            capacity = ids > capacity ? Growth.capacityFor(ids) : capacity;
        }

        @Override
        public int ids() {
            return ids;
        }

        @Override
        public int idCapacity() {
            return capacity;
        }

        @Override
        public long arrayBytes() {
            return arrayBytes;
        }

        @Override
        public long objectBytes(int id) {
            return id < ids ? bytesOfRow.applyAsLong(id) : 0;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 10, 40})
    void emptyRoomHidesNeitherTheRowsNorTheirGrowth(int rowsPerWave) {
        Rows rows = new Rows(id -> ROW_BYTES);
        Scales scales = new Scales(rows);
        for (int wave = 0; wave < 1000; wave++) {
            rows.add(rowsPerWave);
            long added = scales.sample();
            if (wave >= WAVES_TO_SETTLE) {
                assertThat(scales.bytes()).isCloseTo(rows.ids * ROW_BYTES, withinPercentage(20));
                assertThat(added).isCloseTo(rowsPerWave * ROW_BYTES, withinPercentage(20));
            }
        }
    }

    @Test
    void theFirstRowIsNotChargedWithWhatEveryKeyCosts() {
        Rows rows = new Rows(id -> 0);
        rows.arrayBytes = 24_000_000;
        Scales scales = new Scales(rows);
        scales.sample();

        rows.add(1);
        rows.arrayBytes += 40;

        assertThat(scales.sample()).isEqualTo(40);
    }

    @Test
    void largeRowsAtRegularStepsAreSeen() {
        Rows rows = new Rows(id -> id % 4 == 0 ? ROW_BYTES : 0);
        rows.capacity = 132_860; // one that timelines reach, and whose golden share is nearly a multiple of four
        rows.add(rows.capacity);
        Scales scales = new Scales(rows);
        for (int wave = 0; wave < 1000; wave++) {
            scales.sample();
            if (wave >= WAVES_TO_SETTLE) {
                assertThat(scales.bytes()).isCloseTo(rows.ids * ROW_BYTES / 4, withinPercentage(60));
            }
        }
    }
}
