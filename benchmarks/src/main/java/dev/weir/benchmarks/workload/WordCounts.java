package dev.weir.benchmarks.workload;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;

/** A running count per word. Words have 4 to 10 letters and follow Zipf's law with exponent 1. */
public record WordCounts() implements Counts {
    private static final int WORDS = 100_000;

    public String word(long index) {
        return Text.VOCABULARY[keyNumber(index)];
    }

    @Override
    public int keys() {
        return WORDS;
    }

    @Override
    public int keyNumber(long index) {
        return index < WORDS ? (int) index : Text.RANKS[(int) index & (Text.LENGTH - 1)];
    }

    /** Drawn on first use and then read in a circle, since a draw costs more than a fast engine spends on an event. */
    private static final class Text {
        static final int LENGTH = 1 << 22;
        static final String[] VOCABULARY = vocabulary(new SplittableRandom(1));
        static final int[] RANKS = ranks(new SplittableRandom(2));

        private static String[] vocabulary(SplittableRandom random) {
            Set<String> words = new LinkedHashSet<>();
            while (words.size() < WORDS) {
                int[] letters = random.ints(random.nextInt(4, 11), 'a', 'z' + 1).toArray();
                words.add(new String(letters, 0, letters.length));
            }
            return words.toArray(String[]::new);
        }

        private static int[] ranks(SplittableRandom random) {
            double[] weightUpTo = new double[WORDS];
            double total = 0;
            for (int rank = 0; rank < WORDS; rank++) {
                total += 1.0 / (rank + 1);
                weightUpTo[rank] = total;
            }
            return random.doubles(LENGTH, 0, total)
                    .mapToInt(draw -> Arrays.binarySearch(weightUpTo, draw))
                    .map(found -> found < 0 ? ~found : found)
                    .toArray();
        }
    }
}
