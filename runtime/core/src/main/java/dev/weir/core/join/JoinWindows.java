package dev.weir.core.join;

import dev.weir.core.operator.Time;
import dev.weir.core.operator.Timeline;
import dev.weir.core.window.Grid;

/** What a join must know of the current key's windows. A window is named by its end. */
sealed interface JoinWindows {
    boolean isTooLate(long time, long watermark);

    /** No window that holds {@code time} ends before this. */
    long firstEnd(long time);

    /** An element at {@code time} is kept at least until the window with this end closes. */
    long lastEnd(long time);

    /** Where the window that was to end at {@code end} ends, given the elements that have come since. */
    long currentEnd(long end);

    /** Whether an element is in no window after the one that closes at {@code end}. */
    boolean isDone(long time, long end);

    record Fixed(Grid grid) implements JoinWindows {
        @Override
        public boolean isTooLate(long time, long watermark) {
            return time < watermark && isDone(time, watermark);
        }

        @Override
        public long firstEnd(long time) {
            return grid.firstEnd(time);
        }

        @Override
        public long lastEnd(long time) {
            return grid.lastEnd(time);
        }

        @Override
        public long currentEnd(long end) {
            return end;
        }

        @Override
        public boolean isDone(long time, long end) {
            return grid.lastEnd(time) <= end;
        }
    }

    /** The elements of both sides draw a session out. It is found from their times, so it needs no state. */
    record Sessions(long gap, Timeline<?> left, Timeline<?> right) implements JoinWindows {
        /** An element behind the watermark might belong to a session that has closed. */
        @Override
        public boolean isTooLate(long time, long watermark) {
            return time < watermark;
        }

        @Override
        public long firstEnd(long time) {
            return time + gap;
        }

        @Override
        public long lastEnd(long time) {
            return firstEnd(time);
        }

        @Override
        public long currentEnd(long end) {
            return Math.max(lastBefore(left, end), lastBefore(right, end)) + gap;
        }

        @Override
        public boolean isDone(long time, long end) {
            return time < end;
        }

        private static long lastBefore(Timeline<?> elements, long end) {
            int entry = elements.floor(end - 1);
            return entry == Timeline.NONE ? Time.NONE : elements.time(entry);
        }
    }
}
