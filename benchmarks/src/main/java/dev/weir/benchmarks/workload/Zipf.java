package dev.weir.benchmarks.workload;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Ranks that follow Zipf's law with exponent 1. They are drawn on first use and then read in a circle, since a draw
 * costs more than a fast engine spends on an event.
 */
final class Zipf {
    static final int RANKS = 100_000;

    private static final int LENGTH = 1 << 22;
    private static final int[] DRAWS = draw(new SplittableRandom(2));

    private Zipf() {}

    static int rank(long index) {
        return DRAWS[(int) index & (LENGTH - 1)];
    }

    private static int[] draw(SplittableRandom random) {
        double[] weightUpTo = new double[RANKS];
        double total = 0;
        for (int rank = 0; rank < RANKS; rank++) {
            total += 1.0 / (rank + 1);
            weightUpTo[rank] = total;
        }
        return random.doubles(LENGTH, 0, total)
                .mapToInt(draw -> Arrays.binarySearch(weightUpTo, draw))
                .map(found -> found < 0 ? ~found : found)
                .toArray();
    }
}
