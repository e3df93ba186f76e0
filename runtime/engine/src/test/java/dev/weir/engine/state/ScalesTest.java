package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScalesTest {
    private static final long ROW_BYTES = 8192;
    private static final int WAVES_TO_SETTLE = 32;

    /** Equal rows, in arrays that are half empty each time they have grown. */
    private static final class Rows implements Weighable {
        private int ids;
        private int capacity;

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
            return 0;
        }

        @Override
        public long objectBytes(int id) {
            return id < ids ? ROW_BYTES : 0;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 10, 40})
    void emptyRoomHidesNeitherTheRowsNorTheirGrowth(int rowsPerWave) {
        Rows rows = new Rows();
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
}
