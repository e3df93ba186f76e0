package dev.weir.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeightsTest {
    private static final int ROWS = 1000;

    private record Order(long id, String status) {}

    private static long weighRows(IntFunction<Object> row) {
        Weights weights = new Weights();
        return IntStream.range(0, ROWS).mapToObj(row).mapToLong(weights::of).sum();
    }

    @ParameterizedTest
    @CsvSource({"shipped, 7", "発送済み, 12"})
    void aTextThatRowsShareCountsOnlyAsItsCopiesInACommit(String status, long encodedBytes) {
        long empty = weighRows(id -> new Order(id, null));

        assertThat(weighRows(id -> new Order(id, status)) - empty)
                .isBetween(encodedBytes * ROWS, (encodedBytes + 1) * ROWS);
    }

    @Test
    void equalTextsCountEach() {
        assertThat(weighRows(id -> "x".repeat(7))).isEqualTo(ROWS * new Weights().of("x".repeat(7)));
    }

    @Test
    void aLargeValueWeighsTheSameEachTime() {
        List<String> longList =
                IntStream.range(0, 10_000).mapToObj(Integer::toString).toList();
        for (Object large : List.of("x".repeat(10_000), longList)) {
            assertThat(weighRows(id -> large)).isEqualTo(ROWS * new Weights().of(large));
        }
    }
}
