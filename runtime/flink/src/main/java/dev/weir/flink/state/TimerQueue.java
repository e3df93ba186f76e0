package dev.weir.flink.state;

import dev.weir.core.operator.Time;

/** Timers of keys, the earliest first. Some of those at the front can be set apart, so that their keys are known early. */
final class TimerQueue {
    private static final int MAX_RUN = 128;

    private final TimerHeap heap = new TimerHeap();

    /** The run: timers of one time, of which the last comes first. */
    private final Object[] keys = new Object[MAX_RUN];

    private final TimerTable[] timers = new TimerTable[MAX_RUN];
    private int runSize;
    private long runTime = Time.END;

    int size() {
        return runSize + heap.size();
    }

    long earliest() {
        return Math.min(runTime, heap.earliest());
    }

    private boolean runIsFirst() {
        return runSize > 0 && runTime <= heap.earliest();
    }

    Object firstKey() {
        return runIsFirst() ? keys[runSize - 1] : heap.key(0);
    }

    TimerTable firstTimer() {
        return runIsFirst() ? timers[runSize - 1] : heap.timer(0);
    }

    /** Those with a small index are among the earliest. */
    Object key(int index) {
        return index < runSize ? keys[index] : heap.key(index - runSize);
    }

    void add(long time, Object key, TimerTable timer) {
        heap.add(time, key, timer);
    }

    void removeFirst() {
        if (!runIsFirst()) {
            heap.removeFirst();
        } else if (--runSize == 0) {
            runTime = Time.END;
        }
    }

    /** Begins a run if the last is over, and has the cursor read its keys' state. */
    void readAhead(Cursor cursor) {
        if (runSize == 0 && cursor.readsAhead()) {
            runTime = heap.earliest();
            for (; runSize < MAX_RUN && heap.size() > 0 && heap.earliest() == runTime; runSize++) {
                keys[runSize] = heap.key(0);
                timers[runSize] = heap.timer(0);
                heap.removeFirst();
            }
            cursor.readAhead(keys, 0, runSize);
        }
    }

    void clear() {
        heap.clear();
        runSize = 0;
        runTime = Time.END;
    }
}
