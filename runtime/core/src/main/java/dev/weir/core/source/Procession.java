package dev.weir.core.source;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The turns of an ordered source: a split waits until those before it have ended or, if they grow, are caught up.
 *
 * <p>Where many are caught up they rest, the longer the more they are, so that asking them takes a fixed share of the
 * time. A new list ends their rest, so what a split gained before its successor appeared is still read first.
 */
final class Procession implements Turns {
    private static final int SPLITS_PER_REST = 16;
    private static final long REST_NANOS = Duration.ofMillis(16).toNanos();

    private final boolean splitsGrow;
    private final List<Split> splits = new ArrayList<>();

    /** How many splits, from the first, the last poll asked or let rest. */
    private int asked;

    /** How many splits, from the first, have been found caught up since {@link #roundBeganNanos}. */
    private int resting;

    private long roundBeganNanos;

    private boolean dry;

    Procession(boolean splitsGrow) {
        this.splitsGrow = splitsGrow;
    }

    @Override
    public void add(Split split) {
        dry &= !splits.isEmpty();
        splits.add(split);
    }

    @Override
    public void reorder(List<String> listed) {
        Map<String, Integer> places = new HashMap<>();
        listed.forEach(name -> places.put(name, places.size()));
        splits.sort(Comparator.comparingInt(split -> places.getOrDefault(split.name, -1)));
        resting = 0;
    }

    @Override
    public boolean isEmpty() {
        return splits.isEmpty();
    }

    @Override
    public boolean isAllDry() {
        return dry || splits.isEmpty();
    }

    @Override
    public long restNanos() {
        return splitsGrow ? restOf(splits.size()) : 0;
    }

    private static long restOf(int caughtUpSplits) {
        return caughtUpSplits / SPLITS_PER_REST * REST_NANOS;
    }

    @Override
    public int waiting() {
        return splits.size() - asked;
    }

    @Override
    public @Nullable Piece poll(Now now, long limit, Poller poller) throws IOException {
        long rest = restOf(resting);
        if (rest == 0 || now.nanos() - roundBeganNanos >= rest) {
            resting = 0;
            roundBeganNanos = now.nanos();
        }
        for (asked = resting; asked < splits.size(); ) {
            Split split = splits.get(asked++);
            Piece piece = poller.poll(split);
            if (piece != null) {
                if (piece.chunk() == null) {
                    splits.remove(split);
                    asked--;
                }
                dry = false;
                return piece;
            }
            if (!splitsGrow || !split.caughtUp) {
                break;
            }
            resting = asked;
        }
        dry = true;
        return null;
    }
}
