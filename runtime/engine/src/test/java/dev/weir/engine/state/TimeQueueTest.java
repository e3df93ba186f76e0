package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeQueueTest {
    private final TimeQueue queue = new TimeQueue();
    private final PriorityQueue<Long> times = new PriorityQueue<>();
    private final Map<Integer, Long> timeOfSlot = new HashMap<>();
    private long lastRemoved = Long.MIN_VALUE;
    private int slots;

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -1_000_000, -1, 0, 1_700_000_000_000L, Long.MAX_VALUE - (1L << 50)})
    void agreesWithAPriorityQueue(long start) {
        Random random = new Random(start);
        for (int step = 0; step < 20_000; step++) {
            if (times.isEmpty() || random.nextInt(5) < 3) {
                long base = random.nextInt(10) == 0 ? start : Math.max(start, lastRemoved);
                add(base + random.nextLong(1L << random.nextInt(30)));
            } else {
                remove();
            }
        }
        drain();
    }

    @Test
    void ordersTimesAcrossTheWholeRange() {
        LongStream.of(Long.MAX_VALUE, 0, Long.MIN_VALUE, -1, 1, Long.MIN_VALUE + 1, Long.MAX_VALUE - 1, Long.MAX_VALUE)
                .forEach(this::add);
        new Random(1).longs(1_000).forEach(this::add);
        drain();
    }

    @Test
    void keepsEntriesWhenLargeBucketsGiveBackRoom() {
        new Random(2).longs(150_000, 0, 1_000).forEach(this::add);
        drain();
    }

    @Test
    void listsTheEntriesThatComeNextAcrossManyTimes() {
        new Random(3).longs(5_000, 0, 4_000).forEach(this::add);
        int[] listed = new int[64];
        int lists = 0;
        for (; queue.size() > 0; lists++) {
            int count = queue.listNext(listed);
            List<Integer> removed = Stream.generate(queue::remove).limit(count).toList();
            assertThat(Arrays.stream(listed, 0, count)).containsExactlyInAnyOrderElementsOf(removed);
        }
        assertThat(lists).isLessThan(5_000 / 16);
    }

    @Test
    void canBeRefilledAfterClear() {
        LongStream.of(5, 5, 900, -3).forEach(this::add);
        remove();
        remove();

        queue.clear();
        times.clear();

        assertThat(queue.earliest()).isEqualTo(Long.MAX_VALUE);
        LongStream.of(1_000, 7).forEach(this::add);
        drain();
    }

    private void add(long time) {
        long filed = Math.max(time, lastRemoved);
        assertThat(queue.add(time, slots)).isEqualTo(filed);
        times.add(filed);
        assertThat(queue.bound()).isLessThanOrEqualTo(time);
        timeOfSlot.put(slots++, filed);
    }

    private void remove() {
        assertThat(queue.size()).isEqualTo(times.size());
        lastRemoved = times.remove();
        assertThat(queue.earliest()).isEqualTo(lastRemoved).isGreaterThanOrEqualTo(queue.bound());
        assertThat(timeOfSlot.remove(queue.remove())).isEqualTo(lastRemoved);
    }

    private void drain() {
        while (!times.isEmpty()) {
            remove();
        }
        assertThat(queue.size()).isZero();
        assertThat(queue.earliest()).isEqualTo(Long.MAX_VALUE);
    }
}
