package dev.weir.core.window;

import static dev.weir.core.operator.Timeline.NONE;

import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.function.Folder;
import dev.weir.function.Merger;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;

/**
 * Merges the panes of a window that slides on, in three merges per pane or result however long the window is.
 *
 * <p>The panes that one window shares with the next form a queue made of two stacks. Each of the older ones has a
 * suffix: itself merged with the rest of the older ones. The newer ones are merged into one prefix. A window is thus
 * the first suffix and the prefix. When the last suffix has left, the next window's panes all become older ones, which
 * happens once to each pane.
 */
final class PaneQueue {
    private final Timeline<Object> panes;
    private final Timeline<Object> suffixes;
    private final ValueState<Object> prefix;
    private final Merger<Object> merger;

    PaneQueue(String name, Tables tables, DataType<Object> type, Timeline<Object> panes, Merger<Object> merger) {
        this.panes = panes;
        this.suffixes = tables.timeline(name + "_suffixes", Timeline.Layout.TIMES, type);
        this.prefix = tables.value(name + "_prefix", type);
        this.merger = merger;
        tables.expect(name + "_suffixes", Timeline.Reach.NOTHING);
    }

    /**
     * Returns the value of a window that has a pane.
     *
     * @param previousEnd that of the window before it, which was the last one asked for unless the queue is empty
     */
    Object slideTo(long start, long previousEnd, long end) throws Exception {
        if (suffixes.isEmpty()) {
            return refill(start, end);
        }
        Object newer = prefix.get();
        int entry = panes.floor(end);
        for (; entry != NONE && panes.time(entry) > previousEnd; entry = panes.previous(entry)) {
            newer = newer == null ? panes.get(entry) : merger.apply(newer, panes.get(entry));
            prefix.set(newer);
        }
        Object older = suffixes.get(suffixes.first());
        return newer == null ? older : merger.apply(older, newer);
    }

    /** Lets go of the panes that end by {@code time}. */
    void dropUpTo(long time) {
        while (!suffixes.isEmpty() && suffixes.time(suffixes.first()) <= time) {
            suffixes.remove(suffixes.first());
        }
        if (suffixes.isEmpty()) {
            prefix.clear();
        }
    }

    /** Adds an event whose pane the last window to close shares with the next. */
    void amend(long paneEnd, Object event, Object zero, Folder<Object, Object> step) throws Exception {
        if (suffixes.isEmpty()) {
            return;
        }
        int from = suffixes.ceiling(paneEnd, 0);
        if (from == NONE) {
            prefix.set(step.apply(prefix.getOrDefault(zero), event));
            return;
        }
        for (int entry = suffixes.put(paneEnd, 0, suffixes.get(from));
                entry != NONE;
                entry = suffixes.previous(entry)) {
            suffixes.set(entry, step.apply(suffixes.get(entry), event));
        }
    }

    private Object refill(long start, long end) throws Exception {
        int entry = panes.floor(end);
        Object merged = panes.get(entry);
        while (true) {
            suffixes.put(panes.time(entry), 0, merged);
            entry = panes.previous(entry);
            if (entry == NONE || panes.time(entry) <= start) {
                return merged;
            }
            merged = merger.apply(panes.get(entry), merged);
        }
    }
}
