package dev.weir.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeyEqualityTest {
    record Careless(String name) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Careless;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    record Point(String name, List<Double> coordinates) {}

    @Test
    void keysCompareByContent() {
        assertSameKey(DataType.DECIMAL, new BigDecimal("1.0"), new BigDecimal("1.00"));
        assertSameKey(DataType.DECIMAL, new BigDecimal("0E+3"), new BigDecimal("0.00"));
        assertSameKey(
                DataType.of(Samples.Shape.class), new Samples.Blob(new byte[] {1}), new Samples.Blob(new byte[] {1}));
        assertSameKey(DataType.listOf(DataType.BYTES), List.of(new byte[] {1}), List.of(new byte[] {1}));
        assertSameKey(
                DataType.setOf(DataType.INT), new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1)));
        assertSameKey(
                DataType.mapOf(DataType.INT, DataType.INT),
                new TreeMap<>(Map.of(1, 2, 3, 4)),
                new TreeMap<>(Map.of(1, 2, 3, 4)).descendingMap());
        assertThat(KeyEquality.of(DataType.of(Careless.class)).equal(new Careless("a"), new Careless("b")))
                .isFalse();
    }

    @Test
    void floatingPointAndNullableKeysAreRefused() {
        assertThatThrownBy(() -> KeyEquality.of(DataType.of(Point.class)))
                .isInstanceOf(PipelineException.class)
                .hasMessageContainingAll("'coordinates'", "floating-point");
        assertThatThrownBy(() -> KeyEquality.of(DataType.nullable(DataType.STRING)))
                .hasMessageContaining("never null");
    }

    @Test
    void hashesAreFixed() {
        assertThat(KeyEquality.hashLong(1)).isEqualTo(402360814);
        assertThat(KeyEquality.of(DataType.LONG).hash(-7L)).isEqualTo(KeyEquality.hashLong(-7));
        assertThat(KeyEquality.of(DataType.INT).hash(-7)).isEqualTo(KeyEquality.hashLong(-7));
        assertThat(KeyEquality.of(DataType.STRING).hash("a")).isEqualTo(KeyEquality.hashLong(97));
        assertThat(KeyEquality.of(DataType.of(Samples.Colour.class)).hash(Samples.Colour.RED))
                .isEqualTo(KeyEquality.of(DataType.STRING).hash("RED"));
        assertThat(KeyEquality.of(DataType.of(Careless.class)).hash(new Careless("a")))
                .isEqualTo(-1529245438);
    }

    @Test
    void eachByteOfTheHashSpreadsRegularKeysEvenly() {
        for (int stride = 0; stride <= 48; stride++) {
            int[][] buckets = new int[4][256];
            for (long i = 0; i < 1 << 16; i++) {
                int hash = KeyEquality.hashLong(i << stride);
                for (int b = 0; b < 4; b++) {
                    buckets[b][hash >>> (8 * b) & 0xFF]++;
                }
            }
            var counts = Arrays.stream(buckets).flatMapToInt(Arrays::stream).summaryStatistics();
            // 256 are expected in each, and these bounds are six standard deviations away.
            assertThat(counts.getMin()).as("stride %d", stride).isGreaterThan(160);
            assertThat(counts.getMax()).as("stride %d", stride).isLessThan(352);
        }
    }

    private static <T> void assertSameKey(DataType<T> type, T a, T b) {
        KeyEquality<T> keys = KeyEquality.of(type);
        assertThat(keys.equal(a, b)).isTrue();
        assertThat(keys.hash(a)).isEqualTo(keys.hash(b));
        assertThat(keys.canonical(a)).isEqualTo(keys.canonical(b));
    }
}
