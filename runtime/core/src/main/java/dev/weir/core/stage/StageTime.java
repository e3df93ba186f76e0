package dev.weir.core.stage;

import dev.weir.core.operator.Time;
import dev.weir.core.source.Stamps;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Both clocks, as one task of a keyed stage has seen them. */
public final class StageTime {
    private static final long UNHELD = Time.END - 1;

    private final List<Channel> inputs;
    private final boolean timed;
    private final boolean timedBySource;
    private final long[] watermarks;
    private final boolean[] idleInputs;
    private boolean idle;
    private long reach = Time.NONE;
    private long watermark = Time.NONE;
    private long greatestTimestamp = Time.NONE;
    private long nowMillis = Time.NONE;
    private long limit = Time.END;

    public StageTime(List<Channel> inputs) {
        this.inputs = inputs;
        this.timed = inputs.get(0).timed();
        this.timedBySource = inputs.stream().anyMatch(input -> input.fromSource() && input.holdsTime());
        this.watermarks = new long[inputs.size()];
        this.idleInputs = new boolean[inputs.size()];
    }

    /** @param saved the watermark that each stage, by its index, had passed on at the last commit */
    public void resume(long savedWatermark, long[] saved) {
        watermark = savedWatermark;
        Arrays.setAll(watermarks, input -> saved[inputs.get(input).from()]);
    }

    /** The least of the inputs' watermarks, as of the last wave whose events have been taken. It never goes back. */
    public long watermark() {
        return watermark;
    }

    /** The furthest that time has come in any input. That of a source that does not lead here must not change this stage's results. */
    public long greatestTimestamp() {
        return greatestTimestamp;
    }

    /** Whether some input with timestamps is idle, and all others are too or have ended. */
    public boolean isIdle() {
        return idle;
    }

    /** See {@link Senders#reachOf}. */
    public long reach() {
        return reach;
    }

    public long nowMillis() {
        return nowMillis;
    }

    /** Keeps the watermark from moving past another, that of a loop. */
    public void limitTo(long other) {
        limit = other;
    }

    public void begin(Senders senders, long clockMillis) {
        nowMillis = Math.max(nowMillis, clockMillis);
        for (Channel input : inputs) {
            if (input.holdsTime()) {
                greatestTimestamp = Math.max(greatestTimestamp, senders.greatestTimestampOf(input));
            }
        }
        // An input that wakes holds time from the start of the wave; one that falls idle lets go at its end.
        for (int index = 0; index < idleInputs.length; index++) {
            idleInputs[index] = idleInputs[index] && senders.isIdle(inputs.get(index));
        }
    }

    /** Notes that an input's rows of a wave are taken. Those of the next must not find an earlier watermark than they did. */
    public void passed(int input, Senders senders) {
        watermarks[input] = senders.watermarkOf(inputs.get(input));
    }

    /** Moves on to the end of the wave, once all inputs have passed. Those without timestamps hold back only the end of time. */
    public void advance(Senders senders) {
        boolean allEnded = true;
        boolean anyIdle = false;
        for (int index = 0; index < watermarks.length; index++) {
            Channel input = inputs.get(index);
            allEnded &= watermarks[index] == Time.END;
            if (input.holdsTime()) {
                reach = Math.max(reach, senders.reachOf(input));
                idleInputs[index] = senders.isIdle(input);
                anyIdle |= idleInputs[index];
            }
        }
        long least = leastExcept(-1);
        idle = anyIdle && least == UNHELD;
        if (allEnded && limit == Time.END) {
            watermark = Time.END;
        } else if (timed) {
            long allowed = Math.min(limit, idle ? whenIdle(senders) : least);
            watermark = Math.max(watermark, Math.min(allowed, greatestTimestamp));
        }
    }

    /**
     * With no input left to hold it, time goes as far as any source's has come, so that it does not matter in which
     * order they fell idle. It does not pass an earlier step that holds results back, since nothing would be gained.
     */
    private long whenIdle(Senders senders) {
        long furthest = reach;
        for (int index = 0; index < watermarks.length; index++) {
            if (idleInputs[index] && watermarks[index] < senders.reachOf(inputs.get(index))) {
                furthest = Math.min(furthest, watermarks[index]);
            }
        }
        return furthest;
    }

    /** Sets the time for a call that neither an event nor the watermark brought about: its results are the newest. */
    public void standBetweenEvents(Moment frame) {
        long carried = Math.min(watermark, greatestTimestamp);
        frame.standAt(timed ? greatestTimestamp : Time.NONE, carried);
    }

    /**
     * Settles each row's watermark, by which it is late, and its promise, up to which its key's timers fire before it.
     *
     * <p>A source's rows come in order, so the two are the same. A keyed stage's rows bring their own watermark, but
     * their promise counts only if each key's come from one sender; otherwise timers wait for the end of the wave.
     * They also wait beside a source, whose rows could be behind the promise and yet not late.
     *
     * @param stamps if given, what a source's rows carry is still an index into these
     */
    public void settle(int input, int rows, long[] carried, long[] promises, @Nullable Stamps stamps) {
        long others = Math.min(limit, leastExcept(input));
        Channel channel = inputs.get(input);
        if (channel.fromSource()) {
            for (int row = 0; row < rows; row++) {
                long own = carried[row] == Time.NONE || stamps == null
                        ? carried[row]
                        : stamps.watermark((int) carried[row]);
                carried[row] = Math.max(watermark, Math.min(own, others));
            }
            return;
        }
        long promisable = timedBySource ? watermark : others;
        for (int row = 0; row < rows; row++) {
            carried[row] = Math.max(watermark, carried[row]);
            promises[row] = Math.max(watermark, Math.min(promises[row], promisable));
        }
    }

    private long leastExcept(int input) {
        long least = UNHELD;
        for (int index = 0; index < watermarks.length; index++) {
            if (index != input && inputs.get(index).holdsTime() && !idleInputs[index]) {
                least = Math.min(least, watermarks[index]);
            }
        }
        return least;
    }
}
