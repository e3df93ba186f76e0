package dev.weir.testkit.machine;

import java.util.SplittableRandom;

/** Decides what a real machine would leave to chance. The same answers give the same run. */
@FunctionalInterface
public interface Choices {
    /** Returns a number from 0 to {@code options - 1}. */
    int choose(int options);

    static Choices seeded(long seed) {
        return new SplittableRandom(seed)::nextInt;
    }
}
