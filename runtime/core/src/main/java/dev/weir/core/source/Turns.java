package dev.weir.core.source;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which of a source's splits is polled next. A split leaves when it has given its end. */
interface Turns {
    /** Polls one split, and returns null if it has nothing. */
    interface Poller {
        @Nullable
        Piece poll(Split split) throws IOException;
    }

    void add(Split split);

    /** Takes note that the split's watermark has moved. */
    default void rerank(Split split) {}

    /** Takes note of the order in which the source now lists its splits. */
    default void reorder(List<String> listed) {}

    boolean isEmpty();

    /** Whether no split that may be polled is known to have records. */
    boolean isAllDry();

    /** For how long a split that is caught up may be left alone on purpose, if that can be more than a moment. */
    default long restNanos() {
        return 0;
    }

    /** How many splits have yet to get a turn, because they come after one that has not ended. */
    default int waiting() {
        return 0;
    }

    /** @param limit splits whose watermark is beyond this are paused, if they can wait for each other */
    @Nullable
    Piece poll(Now now, long limit, Poller poller) throws IOException;
}
