package dev.weir.core.state;

import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;

final class UndoableTimeline<V> extends ForwardingTimeline<V> {
    private final Attempt attempt;

    UndoableTimeline(Timeline<V> timeline, Attempt attempt) {
        super(timeline);
        this.attempt = attempt;
    }

    @Override
    public int put(long time, long sequence, V value) {
        int before = find(time, sequence);
        if (before != NONE) {
            remember(before);
        }
        int entry = timeline.put(time, sequence, value);
        if (before == NONE) {
            attempt.onUndo(() -> timeline.remove(find(time, sequence)));
        }
        return entry;
    }

    @Override
    public void remove(int entry) {
        remember(entry);
        timeline.remove(entry);
    }

    @Override
    public void clear() {
        for (int entry = first(); entry != NONE; entry = next(entry)) {
            remember(entry);
        }
        timeline.clear();
    }

    private void remember(int entry) {
        long time = time(entry);
        long sequence = sequence(entry);
        V value = get(entry);
        attempt.onUndo(() -> timeline.put(time, sequence, value));
    }
}
