package dev.weir.benchmarks.workload;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;

/** A running count per word. Words have 4 to 10 letters and follow Zipf's law with exponent 1. */
public record WordCounts() implements Counts {
    private static final int WORDS = Zipf.RANKS;

    public String word(long index) {
        return Text.VOCABULARY[keyNumber(index)];
    }

    @Override
    public int keys() {
        return WORDS;
    }

    @Override
    public int keyNumber(long index) {
        return index < WORDS ? (int) index : Zipf.rank(index);
    }

    /** Made on first use. */
    private static final class Text {
        static final String[] VOCABULARY = vocabulary(new SplittableRandom(1));

        private static String[] vocabulary(SplittableRandom random) {
            Set<String> words = new LinkedHashSet<>();
            while (words.size() < WORDS) {
                int[] letters = random.ints(random.nextInt(4, 11), 'a', 'z' + 1).toArray();
                words.add(new String(letters, 0, letters.length));
            }
            return words.toArray(String[]::new);
        }
    }
}
