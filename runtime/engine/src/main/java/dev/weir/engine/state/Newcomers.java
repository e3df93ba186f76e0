package dev.weir.engine.state;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * The slots that were added since the last commit. The log has not heard of them, so one that is empty again can be
 * freed without waiting for the next. Where keys come and go quickly, that keeps the tables small enough for the cache.
 */
final class Newcomers {
    static final int MIN_BETWEEN_SWEEPS = 2048;

    /** Beyond so many, keys are evidently there to stay, and further ones are left to the commit. */
    private static final int LIMIT = 1 << 18;

    private final IntList slots = new IntList();
    private int survivors;

    void add(int slot) {
        if (slots.size() < LIMIT) {
            slots.add(slot);
        }
    }

    /** Whether so many have come since the last sweep that another costs only a few steps for each. */
    boolean isSweepDue() {
        return slots.size() - survivors >= Math.max(MIN_BETWEEN_SWEEPS, survivors / 2);
    }

    void sweep(IntPredicate holds, IntConsumer free) {
        survivors = 0;
        for (int index = 0; index < slots.size(); index++) {
            int slot = slots.get(index);
            if (holds.test(slot)) {
                slots.set(survivors++, slot);
            } else {
                free.accept(slot);
            }
        }
        slots.truncate(survivors);
    }

    void clear() {
        slots.clear();
        survivors = 0;
    }
}
