package dev.weir.files;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An open {@link FileSource} whose files grow, and are renamed, compressed and deleted. Each {@link Track} is a split,
 * which is listed while it has lines to give or is expected to get more.
 */
final class FollowedFiles<T> implements SourceReader<T, FilePosition> {
    /** The last lines of a rotated file come before its successor's, even if its new name does not say so. */
    private static final Comparator<Track> READING_ORDER = Comparator.comparing((Track track) -> !track.isGone)
            .thenComparing(track -> !track.isRenamed() || track.rotation.isRotated())
            .thenComparing(track -> track.rotation);

    private final FileDecoder<T> decoder;
    private final Block.Pool blocks = new Block.Pool();
    private final Tracker tracker;
    private final Lookout lookout;
    private final boolean isLastRun;
    private final LongSupplier clock;
    private final List<Track> listed = new ArrayList<>();
    private final Map<String, Track> bySplit = new HashMap<>();

    /** Kept while no track changes, which tells the runner that it need not ask them all. */
    private @Nullable List<String> names;

    /**
     * @param isLastRun whether the input ends once all that is there has been read
     * @param clock in nanoseconds
     */
    FollowedFiles(
            Path input,
            FileDecoder<T> decoder,
            Map<String, FilePosition> positions,
            boolean isLastRun,
            LongSupplier clock) {
        this.clock = clock;
        this.decoder = decoder;
        this.isLastRun = isLastRun;
        this.tracker = new Tracker(input, positions, isLastRun);
        this.lookout = new Lookout(tracker, InputFiles.folderOf(input), clock);
        relist();
        if (tracker.present().isEmpty() && positions.isEmpty()) {
            System.getLogger("dev.weir").log(System.Logger.Level.WARNING, "The input " + input + " holds nothing yet.");
        }
    }

    @Override
    public boolean splitsGrow() {
        return true;
    }

    @Override
    public boolean expectsMoreSplits() {
        return !isLastRun || listed.stream().anyMatch(track -> track.isListed);
    }

    @Override
    public List<String> splits() {
        if (expectsMoreSplits() && lookout.look()) {
            relist();
        }
        if (names == null) {
            listed.removeIf(track -> !track.isListed);
            names = listed.stream().map(track -> track.split).collect(Collectors.toUnmodifiableList());
        }
        return names;
    }

    private void relist() {
        names = null;
        listed.removeIf(track -> !track.isListed);
        tracker.departed().stream().filter(track -> track.loss().isPresent()).forEach(this::list);
        tracker.present().stream().filter(this::needsReader).forEach(this::list);
        listed.sort(READING_ORDER);
    }

    private boolean needsReader(Track track) {
        boolean isCopy = track.twin != null && track.twin.isCopy();
        return !isCopy && (hasLines(track) || track.needsRecording() || !isOver(track));
    }

    private void list(Track track) {
        if (!track.isListed && !track.isDismissed) {
            track.isListed = true;
            listed.add(track);
            bySplit.put(track.split, track);
        }
    }

    private boolean hasLines(Track track) {
        return !track.isDrained() || (track.hasMore() && isComplete(track));
    }

    private boolean isComplete(Track track) {
        return isLastRun || track.isComplete();
    }

    private boolean isOver(Track track) {
        return isLastRun || track.isAtRest();
    }

    @Override
    public List<String> takeGone() {
        List<String> gone = tracker.departed().stream()
                .filter(track -> !track.isListed)
                .map(track -> track.split)
                .toList();
        tracker.departed().removeIf(track -> !track.isListed);
        return gone;
    }

    /** A runner is never behind a track: it closes a split only between two chunks. */
    @Override
    public SplitReader<T, FilePosition> open(String split, Optional<FilePosition> position) {
        return new Tail(requireNonNull(bySplit.get(split)));
    }

    @Override
    public SplitReader<T, FilePosition> preview(String split) throws IOException {
        Track track = requireNonNull(bySplit.get(split));
        Stretch<T> start =
                track.isGone ? null : Stretch.open(track, FilePosition.START, isComplete(track), decoder, blocks);
        return start != null ? start : new Unknown<>();
    }

    /** The preview of a file that has just moved. */
    private static final class Unknown<T> implements SplitReader<T, FilePosition> {
        @Override
        public Optional<Chunk<T, FilePosition>> poll(int maxRecords) {
            return Optional.empty();
        }

        @Override
        public boolean hasEnded() {
            return false;
        }
    }

    /** Reads a track, a stretch at a time. In between it holds no file open. */
    private final class Tail implements SplitReader<T, FilePosition> {
        private final Track track;
        private @Nullable Stretch<T> stretch;
        private boolean ended;

        Tail(Track track) {
            this.track = track;
        }

        @Override
        public Optional<Chunk<T, FilePosition>> poll(int maxRecords) throws IOException {
            if (stretch != null && !stretch.file().key().equals(track.file.key())) {
                close();
            }
            if (stretch == null && !track.isGone && hasLines(track)) {
                if (track.twin != null && track.twin.holdsBack(clock.getAsLong())) {
                    return track.twin.isCopy() ? end() : Optional.empty();
                }
                stretch = Stretch.open(track, track.position, isComplete(track), decoder, blocks);
                if (stretch == null) {
                    return doubt();
                }
            }
            return stretch == null ? conclude() : read(stretch, maxRecords);
        }

        private Optional<Chunk<T, FilePosition>> read(Stretch<T> open, int maxRecords) throws IOException {
            Optional<Chunk<T, FilePosition>> chunk = open.poll(maxRecords);
            if (open.probe() == null) {
                close();
                return doubt();
            }
            track.probe = open.probe();
            if (chunk.isPresent()) {
                track.twin = null;
                track.position = chunk.get().end();
                return Optional.of(new TrackChunk<>(chunk.get(), track.record()));
            }
            track.drained = open.file();
            close();
            return conclude();
        }

        private Optional<Chunk<T, FilePosition>> doubt() {
            track.isSure = false;
            track.drained = null;
            lookout.alarm();
            return Optional.empty();
        }

        private Optional<Chunk<T, FilePosition>> conclude() {
            if (track.isGone && !track.isDismissed) {
                track.isDismissed = true;
                return track.loss().isPresent() ? notice(track.loss()) : end();
            }
            if (track.isGone) {
                return end();
            }
            if (track.needsRecording()) {
                return notice(Optional.empty());
            }
            return !hasLines(track) && isOver(track) ? end() : Optional.empty();
        }

        private Optional<Chunk<T, FilePosition>> notice(Optional<String> loss) {
            return Optional.of(new Notice<>(track.file.path(), track.record(), loss));
        }

        private Optional<Chunk<T, FilePosition>> end() {
            if (!track.isGone && track.isDrained() && track.hasMore() && !track.isLeftBehind()) {
                System.getLogger("dev.weir")
                        .log(
                                System.Logger.Level.WARNING,
                                "The last line of " + track.file.path()
                                        + " has no line end, and is not read until it gets one.");
            }
            ended = true;
            track.isListed = false;
            names = null;
            bySplit.remove(track.split);
            return Optional.empty();
        }

        @Override
        public boolean hasEnded() {
            return ended;
        }

        @Override
        public boolean isCaughtUp() {
            return !track.isGone && !hasLines(track);
        }

        @Override
        public void close() throws IOException {
            Stretch<T> open = stretch;
            stretch = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
