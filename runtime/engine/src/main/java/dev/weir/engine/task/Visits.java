package dev.weir.engine.task;

import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.Callbacks;
import dev.weir.core.stage.StageTime;
import dev.weir.engine.state.KeyGroups;
import dev.weir.engine.state.KeyScan;
import dev.weir.engine.state.Quota;
import dev.weir.engine.state.Shard;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the calls that a step has asked for on each of a worker's keys: at the start, when senders catch up, and at the end. */
final class Visits {
    private final Callbacks callbacks;
    private final Shard shard;
    private final Quota quota;
    private final Alarms alarms;
    private final StageTime time;
    private final Frame frame;

    /** The key groups whose last calls have been made. */
    private final BitSet visitedGroups = new BitSet();

    private @Nullable KeyScan lastScan;

    Visits(Callbacks callbacks, Shard shard, Quota quota, Alarms alarms, StageTime time, Frame frame) {
        this.callbacks = callbacks;
        this.shard = shard;
        this.quota = quota;
        this.alarms = alarms;
        this.time = time;
        this.frame = frame;
    }

    void resume(BitSet visited) {
        visitedGroups.or(visited);
    }

    BitSet visitedGroups() {
        return (BitSet) visitedGroups.clone();
    }

    /** Says that slots have been freed, so that a scan in progress must begin again with the groups that are left. */
    void forgetSlots() {
        lastScan = null;
    }

    void makeFirstCalls(int worker, int workers) {
        callbacks.firstCallsByKey.forEach((key, calls) -> {
            if (KeyGroups.ownerOf(key, workers) == worker) {
                shard.select(key);
                callFor(shard.cursor().slot(), calls);
            }
        });
        callForEachKey(callbacks.firstCalls);
    }

    boolean awaitSenders() {
        return !callbacks.caughtUpCalls.isEmpty();
    }

    void makeCaughtUpCalls() {
        callForEachKey(callbacks.caughtUpCalls);
    }

    /** Makes some of the calls that follow the end of input, and returns whether all are made. */
    boolean makeLastCalls(int budget) {
        if (callbacks.lastCalls.isEmpty()) {
            return true;
        }
        if (lastScan == null) {
            lastScan = quota.scan(visitedGroups);
        }
        lastScan.advance(budget, slot -> {
            callFor(slot, callbacks.lastCalls);
            alarms.fireLast(slot);
        });
        // Timers that those calls set have fired, but may still be queued.
        return lastScan.isDone() && alarms.sweep(budget, true);
    }

    private void callForEachKey(List<Runnable> calls) {
        if (!calls.isEmpty()) {
            quota.scan(new BitSet()).advance(Integer.MAX_VALUE, slot -> callFor(slot, calls));
        }
    }

    private void callFor(int slot, List<Runnable> calls) {
        shard.cursor().select(slot);
        for (Runnable call : calls) {
            time.standBetweenEvents(frame);
            call.run();
        }
    }
}
