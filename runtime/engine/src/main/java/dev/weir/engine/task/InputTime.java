package dev.weir.engine.task;

import dev.weir.core.operator.Time;
import dev.weir.engine.source.Stamps;
import java.util.List;

/** The watermarks of a keyed stage's inputs, as of the last wave that one of its tasks has done. */
final class InputTime {
    private final List<Channel> inputs;
    private final long[] watermarks;
    private long combined;

    /** @param saved the watermark that each stage, by its index, had passed on at the last commit */
    InputTime(List<Channel> inputs, long savedCombined, long[] saved) {
        this.inputs = inputs;
        this.watermarks =
                inputs.stream().mapToLong(input -> saved[input.from()]).toArray();
        this.combined = savedCombined;
    }

    long watermark() {
        return combined;
    }

    /** Moves on to the end of {@code wave}. Inputs without timestamps hold back only the end of time. */
    void advance(Wave wave) {
        boolean allEnded = true;
        for (int index = 0; index < watermarks.length; index++) {
            watermarks[index] =
                    wave.watermarkOf(inputs.get(index).from(), inputs.get(index).fromSource());
            allEnded &= watermarks[index] == Time.END;
        }
        combined = Math.max(combined, allEnded ? Time.END : leastExcept(-1));
    }

    /**
     * Settles the watermark that each row of a batch carries, and returns how far timers may fire ahead of its rows.
     *
     * <p>A source's rows come in order, so each one's watermark is exact, and due timers fire before it. A keyed stage's
     * come from all workers at once: their watermarks still say which are late, but timers wait for the whole wave.
     */
    long settle(int input, Batch batch, Stamps stamps) {
        long[] carried = batch.watermarks;
        if (!inputs.get(input).fromSource()) {
            for (int row = 0; row < batch.size(); row++) {
                carried[row] = Math.max(carried[row], combined);
            }
            return combined;
        }
        long others = leastExcept(input);
        for (int row = 0; row < batch.size(); row++) {
            long own = carried[row] == Time.NONE ? Time.NONE : stamps.watermark((int) carried[row]);
            carried[row] = Math.max(combined, Math.min(own, others));
        }
        return Time.END;
    }

    private long leastExcept(int input) {
        long least = Time.END - 1;
        for (int index = 0; index < watermarks.length; index++) {
            if (index != input && inputs.get(index).holdsTime()) {
                least = Math.min(least, watermarks[index]);
            }
        }
        return least;
    }
}
