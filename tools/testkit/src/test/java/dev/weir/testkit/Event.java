package dev.weir.testkit;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The input of most tests. */
record Event(int id, long key, int amount, long time) {
    /** Few keys, some of them negative, and times that rise but are somewhat out of order. */
    static List<Event> random(long seed, int count, int keys) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, count)
                .mapToObj(id ->
                        new Event(id, random.nextInt(keys) - 2, random.nextInt(100), 3L * id - random.nextInt(40)))
                .toList();
    }

    static Event at(long key, long time) {
        return new Event(0, key, 0, time);
    }
}
