package dev.weir.flink.stage;

import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.Callbacks;
import dev.weir.core.stage.StageTime;
import dev.weir.flink.state.Agenda;
import dev.weir.flink.state.Cursor;
import dev.weir.flink.state.Shard;
import java.util.BitSet;
import java.util.List;
import org.apache.flink.runtime.state.KeyGroupRange;

/**
 * Makes the calls that neither an event nor a timer brings about: at the start, when the senders have caught up, and at
 * the end. A walk over Flink's keys cannot be resumed, so each round is made between two checkpoints.
 */
final class Rounds {
    /** The key groups, of any subtask, whose keys have had their calls at the end. */
    final BitSet visitedGroups = new BitSet();

    private final Callbacks callbacks;
    private final Shard shard;
    private final Cursor cursor;
    private final StageTime time;
    private final Alarms alarms;
    private final Frame frame;
    private final Post post;

    Rounds(Callbacks callbacks, Shard shard, StageTime time, Alarms alarms, Frame frame, Post post) {
        this.callbacks = callbacks;
        this.shard = shard;
        this.cursor = shard.cursor();
        this.time = time;
        this.alarms = alarms;
        this.frame = frame;
        this.post = post;
    }

    void makeFirst() {
        callbacks.firstCallsByKey.forEach((key, calls) -> {
            if (cursor.owns(key)) {
                cursor.select(key);
                make(calls);
            }
        });
        if (!callbacks.firstCalls.isEmpty()) {
            shard.forEachKey(() -> make(callbacks.firstCalls));
        }
        shard.rest();
    }

    void makeIfCaughtUp(Inputs inputs) {
        if (!callbacks.caughtUpCalls.isEmpty() && inputs.haveCaughtUp()) {
            shard.forEachKey(() -> make(callbacks.caughtUpCalls));
        }
    }

    /** Returns whether nothing is left of them, after up to {@code budget} of the timers that they leave queued. */
    boolean makeLast(int budget) {
        KeyGroupRange own = cursor.groups();
        if (callbacks.lastCalls.isEmpty()
                || visitedGroups.nextClearBit(own.getStartKeyGroup()) > own.getEndKeyGroup()) {
            return true;
        }
        shard.forEachKey(() -> {
            if (!visitedGroups.get(cursor.group())) {
                make(callbacks.lastCalls);
                alarms.fireLast(Agenda.SELECTED);
                post.sendIfFull();
            }
        });
        visitedGroups.set(own.getStartKeyGroup(), own.getEndKeyGroup() + 1);
        return alarms.sweep(budget, true);
    }

    private void make(List<Runnable> calls) {
        for (Runnable call : calls) {
            time.standBetweenEvents(frame);
            call.run();
        }
    }
}
