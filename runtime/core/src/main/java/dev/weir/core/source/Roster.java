package dev.weir.core.source;

import dev.weir.connector.SourceReader;
import dev.weir.core.run.Closing;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The splits that a source has listed. Those of a source whose splits grow are kept only while they are being read. */
final class Roster implements AutoCloseable {
    /** Splits are listed again after this pause, and a little more for each if the last list was a new one. */
    private static final long LISTING_NANOS = Duration.ofMillis(100).toNanos();

    private static final long LISTING_NANOS_PER_SPLIT = 100_000;

    /** Takes in a split that has been listed, and may have ended in an earlier run. */
    interface Admission {
        void admit(Split split) throws IOException;
    }

    private final SourceReader<Object, Object> reader;
    private final Bookmarks bookmarks;
    private final Turns turns;
    private final boolean ordered;
    private final Map<String, Split> splits = new HashMap<>();
    private final List<Runnable> marks = new ArrayList<>();
    private @Nullable Now lastListing;
    private boolean expectsMore;

    /** The last list of splits that grow, while taking it in again would change nothing. */
    private @Nullable List<String> settled;

    private int lastTakenIn;

    /** Whether the last list could not be taken in whole, since it named a split whose end is still on its way. */
    private boolean deferred;

    Roster(SourceReader<Object, Object> reader, Bookmarks bookmarks, boolean ordered, boolean timed) {
        this.reader = reader;
        this.bookmarks = bookmarks;
        this.ordered = ordered;
        this.turns = ordered ? new Procession(reader.splitsGrow()) : new Rota(timed, reader.maxOpenSplits());
    }

    SourceReader<Object, Object> reader() {
        return reader;
    }

    Turns turns() {
        return turns;
    }

    int size() {
        return splits.size();
    }

    boolean expectsMore() {
        return expectsMore || deferred;
    }

    /** Whether each split has ended or has, at some time, been found to hold nothing more. */
    boolean hasCaughtUp() {
        return !deferred && splits.values().stream().allMatch(split -> split.ended || split.hasCaughtUp);
    }

    /** Says whether it is time to list the splits again, and takes a yes to mean that they are. */
    boolean takeListingTurn(Now now) {
        long pause = deferred ? 0 : LISTING_NANOS + lastTakenIn * LISTING_NANOS_PER_SPLIT;
        boolean due = expectsMore() && (lastListing == null || now.nanos() - lastListing.nanos() >= pause);
        if (due) {
            lastListing = now;
        }
        return due;
    }

    void list(Admission admission) throws IOException {
        // In this order, so that the last list is complete.
        boolean more = reader.expectsMoreSplits();
        List<String> names = reader.splits();
        expectsMore = more;
        lastTakenIn = 0;
        if (!isSettled(names)) {
            takeIn(names, admission);
        }
        if (reader.splitsGrow()) {
            reader.takeGone().forEach(this::forget);
        }
    }

    @SuppressWarnings("ReferenceEquality") // an equal list says that its splits may have grown
    private boolean isSettled(List<String> names) {
        return names == settled;
    }

    private void takeIn(List<String> names, Admission admission) throws IOException {
        settled = null;
        List<Split> found = enrol(names);
        lastTakenIn = splits.size();
        if (ordered && !reader.splitsGrow()) {
            found.subList(0, lastBegun(found)).forEach(split -> split.ended = true);
        }
        for (Split split : found) {
            admission.admit(split);
        }
        if (reader.splitsGrow()) {
            turns.reorder(names);
            // Only a list that cannot change is its own copy.
            settled = deferred ? null : List.copyOf(names);
        }
    }

    private void forget(String name) {
        Split ending = splits.get(name);
        if (ending == null) {
            marks.add(() -> bookmarks.forget(name));
        } else {
            ending.gone = true;
        }
    }

    private List<Split> enrol(List<String> names) {
        List<Split> found = new ArrayList<>();
        deferred = false;
        for (String name : names) {
            Split known = splits.get(name);
            if (known == null) {
                Split split = bookmarks.restore(name);
                if (split.position == null) {
                    reader.start(name).ifPresent(start -> pin(split, start));
                }
                splits.put(name, split);
                found.add(split);
            } else if (known.polledOut && reader.splitsGrow()) {
                deferred = true;
                break;
            }
        }
        return found;
    }

    private void pin(Split split, Object start) {
        split.polledTo = start;
        bookmarks.move(split, start);
    }

    private static int lastBegun(List<Split> splits) {
        int index = splits.size() - 1;
        while (index > 0 && splits.get(index).position == null) {
            index--;
        }
        return Math.max(index, 0);
    }

    /** Hears that a split has given its end. */
    void notePolledOut(Split split) {
        split.polledOut = true;
        settled = null;
    }

    /** Hears that a split's end has been accounted for. */
    void noteEnded(Split split) {
        if (reader.splitsGrow()) {
            bookmarks.settle(split);
            splits.remove(split.name);
            if (split.gone) {
                bookmarks.forget(split.name);
            }
        }
    }

    void moveMarksTo(List<Runnable> wave) {
        wave.addAll(marks);
        marks.clear();
    }

    @Override
    public void close() {
        List<AutoCloseable> open = new ArrayList<>();
        splits.values().stream()
                .map(split -> split.reader)
                .filter(Objects::nonNull)
                .forEach(open::add);
        open.add(reader);
        Closing.all(open);
    }
}
