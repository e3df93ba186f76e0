package dev.weir.core.source;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.connector.Extent;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.core.operator.Time;
import dev.weir.core.outage.Outages;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.error.WeirException;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.DataType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open source. It is polled ahead, and told in the same order of each piece that has been parsed. */
public final class Feed implements AutoCloseable {
    private static final int REPORTED_OUTLIERS = 10;

    private final String name;
    private final Source<Object, Object> source;
    private final Supplier<SourceReader<Object, Long>> hostReader;
    private final boolean ordered;
    private final boolean timed;
    private final @Nullable Duration maxDrift;
    private final FeedTime time;
    private final Lulls lulls;
    private final Bookmarks bookmarks = new Bookmarks();
    private Extent extent = Extent.TO_END;

    private @Nullable Roster roster;
    private @Nullable Scout scout;
    private @Nullable Outages outages;
    private @Nullable Backoff listing;
    private boolean hadEnded;
    private boolean abandoned;
    private long outliers;

    /**
     * @param hostReader opens the source if it is one of the application's inputs
     * @param stamp null if the source's records get no timestamps
     */
    @SuppressWarnings("unchecked")
    public Feed(Node.Read node, Supplier<SourceReader<Object, Long>> hostReader, Node.@Nullable Stamp stamp) {
        WatermarkPolicy policy = stamp == null ? WatermarkPolicy.delayedBy(Duration.ZERO) : stamp.policy();
        this.name = node.name();
        this.source = (Source<Object, Object>) node.source();
        this.hostReader = hostReader;
        this.ordered = source instanceof OrderedSource;
        this.timed = stamp != null;
        this.maxDrift = policy.maxDrift();
        this.time = new FeedTime(policy.delay().toMillis());
        this.lulls = new Lulls(time, policy);
    }

    /** The type of the rows that say how far each of a source's splits has been read. */
    public static DataType<Split.Progress<Object>> progressType(Node.Read node) {
        return DataType.generic(Split.Progress.class, node.source().positionType());
    }

    public String name() {
        return name;
    }

    public FeedTime time() {
        return time;
    }

    /** Says how far to read, before the source is opened. */
    public void setExtent(Extent howFar) {
        extent = howFar;
    }

    /** Opens the source where its splits stood at the last commit. */
    public void open(
            Map<String, Split.Progress<Object>> rows, long savedWatermark, Scout timestamps, Outages runOutages) {
        outages = runOutages;
        listing = newBackoff();
        scout = timestamps;
        time.resume(savedWatermark);
        hadEnded = savedWatermark == Time.END;
        bookmarks.load(rows);
        try {
            roster = new Roster(openReader(), bookmarks, ordered, timed);
            if (timed && roster.reader().splitsGrow()) {
                recallReach();
            }
            roster.list(this::admit);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Splits that are not listed again hold nothing back, but time may still go as far as they have come. */
    private void recallReach() {
        for (Split split : bookmarks.restoreAll()) {
            split.ended = true;
            time.include(split);
        }
    }

    /** Takes up the source's time, but leaves the source closed: this run reads none of it. */
    public void hold(Map<String, Split.Progress<Object>> rows, long savedWatermark) {
        time.resume(savedWatermark);
        hadEnded = savedWatermark == Time.END;
        if (timed) {
            bookmarks.load(rows);
            bookmarks.restoreAll().forEach(time::include);
        }
    }

    /** A piece of records that are not the source's own, and move neither its positions nor its time. */
    public Piece carry(Chunk<Object, Object> foreign) {
        return new Piece(this, new Split(name, null), foreign, true);
    }

    @SuppressWarnings("unchecked") // positions are opaque here
    private SourceReader<Object, Object> openReader() throws IOException {
        return isHost()
                ? (SourceReader<Object, Object>) (SourceReader<?, ?>) hostReader.get()
                : source.open(bookmarks.positions(), extent);
    }

    /** Whether its records are sent by the application, which waits to hear what became of each. */
    public boolean isHost() {
        return (Source<?, ?>) source instanceof HostSource;
    }

    /** Whether only a poll can tell what is new. The application wakes the run itself when it sends an event. */
    public boolean needsPolling() {
        return !isExhausted() && (!isHost() || lulls.matter());
    }

    private void admit(Split split) throws IOException {
        Roster splits = requireNonNull(roster);
        if (!split.ended) {
            if (ordered && timed && splits.size() > 1 && !split.hasTimestamp()) {
                requireNonNull(outages).outlast("Source '" + name + "'", () -> {
                    try (SplitReader<Object, Object> preview = splits.reader().preview(split.name)) {
                        split.firstTimestamp = requireNonNull(scout).firstTimestamp(this, split, preview);
                    }
                });
            }
            splits.turns().add(split);
            lulls.noteActive(split);
        }
        if (timed) {
            time.include(split);
        }
    }

    public boolean isExhausted() {
        return abandoned
                || (roster == null
                        ? hadEnded
                        : !roster.expectsMore() && roster.turns().isEmpty());
    }

    /** Whether all that the source held has been polled. Only the application can tell that of its own inputs. */
    public boolean hasCaughtUp() {
        return isExhausted()
                || (roster != null && !isHost() && !requireNonNull(listing).isFailing() && roster.hasCaughtUp());
    }

    /**
     * The next piece, or null if none is ready.
     *
     * @param peersFrontier the least {@link FeedTime#frontier} of the sources that this one must not run away from
     * @param nextTimer the earliest event time that some step waits for
     */
    public @Nullable Piece poll(int maxRecords, Now now, long peersFrontier, long nextTimer) {
        if (isExhausted()) {
            return null;
        }
        Turns turns = requireNonNull(roster).turns();
        long limit = driftLimit(peersFrontier);
        // The splits of an ordered source cannot wait for each other, so it is paused as a whole.
        if (ordered && time.frontier() > limit && !turns.isAllDry()) {
            return null;
        }
        try {
            listIfDue(now);
            Piece piece = turns.poll(now, limit, split -> poll(split, maxRecords, now));
            if (piece == null && turns.isAllDry() && turns.waiting() == 0) {
                lulls.noteAllCaughtUp(now, nextTimer);
            }
            return piece;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private long driftLimit(long peersFrontier) {
        return maxDrift == null || isHost()
                ? Time.END
                : Math.min(Math.min(time.frontier(), peersFrontier), Time.LIMIT) + maxDrift.toMillis();
    }

    private void listIfDue(Now now) throws IOException {
        Roster splits = requireNonNull(roster);
        if (splits.takeListingTurn(now)) {
            requireNonNull(listing).attempt(now, () -> {
                splits.list(this::admit);
                return null;
            });
        }
    }

    private Backoff newBackoff() {
        return new Backoff(requireNonNull(outages).of("Source '" + name + "'"));
    }

    private @Nullable Piece poll(Split split, int maxRecords, Now now) throws IOException {
        if (split.backoff == null) {
            split.backoff = newBackoff();
        }
        Backoff backoff = split.backoff;
        split.caughtUp = false;
        Piece piece = backoff.attempt(now, () -> read(split, maxRecords, now));
        if (backoff.isFailing()) {
            lulls.noteActive(split);
        }
        return piece;
    }

    private @Nullable Piece read(Split split, int maxRecords, Now now) throws IOException {
        if (split.reader == null) {
            split.reader = requireNonNull(roster).reader().open(split.name, Optional.ofNullable(split.polledTo));
        }
        SplitReader<Object, Object> open = split.reader;
        Optional<Chunk<Object, Object>> chunk = open.poll(maxRecords);
        if (chunk.isPresent()) {
            return take(split, chunk.get());
        } else if (open.hasEnded()) {
            return end(split);
        } else if (open.isCaughtUp()) {
            split.caughtUp = true;
            split.hasCaughtUp = true;
            lulls.noteCaughtUp(split, now, requireNonNull(roster).turns().restNanos());
        } else {
            lulls.noteActive(split);
        }
        return null;
    }

    private Piece take(Split split, Chunk<Object, Object> chunk) {
        if (hadEnded) {
            throw new WeirException("Source '" + name + "' had been read to its end, but " + split.name
                    + " now holds more. Restore the input, or start over with --fresh.");
        }
        split.polledTo = chunk.end();
        lulls.noteActive(split);
        return new Piece(this, split, chunk);
    }

    private Piece end(Split split) throws IOException {
        split.closeReader();
        Roster splits = requireNonNull(roster);
        splits.notePolledOut(split);
        if (splits.expectsMore() && splits.turns().waiting() == 0) {
            // A successor, such as the new file of a rotated log, must hold the watermark before this split lets go.
            splits.list(this::admit);
        }
        return new Piece(this, split, null);
    }

    /** Hands over what the polls since the last call found besides pieces. Run each before those pieces' turn. */
    public void moveMarksTo(List<Runnable> marks) {
        lulls.moveMarksTo(marks);
        if (roster != null) {
            roster.moveMarksTo(marks);
        }
    }

    /** Gives up the input that has not been polled. */
    public void abandon() {
        abandoned = true;
    }

    /** Accounts for a parsed piece, and turns its timestamps into the watermarks that its events carry. */
    public void advance(Piece piece, Stamps stamps, long nowMillis) {
        if (piece.isForeign()) {
            Arrays.fill(stamps.values, Time.NONE);
            return;
        }
        Split split = piece.split();
        if (piece.chunk() == null) {
            split.ended = true;
            requireNonNull(roster).noteEnded(split);
        } else {
            bookmarks.move(split, piece.chunk().end());
        }
        if (timed) {
            time.advance(piece, stamps, nowMillis, (timestamp, stamp) -> report(piece, timestamp, stamp));
            requireNonNull(roster).turns().rerank(split);
        }
    }

    public long outliers() {
        return outliers;
    }

    public OptionalDouble shareRead() {
        return roster == null ? OptionalDouble.empty() : roster.reader().shareRead();
    }

    public OptionalLong backlog() {
        return roster == null ? OptionalLong.empty() : roster.reader().backlog();
    }

    /** Hands over the names of the splits whose rows the next commit must remove. Call it before {@link #commit}. */
    public void takeForgotten(Consumer<String> names) {
        bookmarks.takeForgotten(names);
    }

    /** Hands over the rows of the splits that have moved since the last call. */
    public void commit(BiConsumer<String, Split.Progress<Object>> rows) {
        bookmarks.commit(rows);
    }

    /** What to run once the last {@link #commit} is durable. */
    public Runnable takeAnnouncement() {
        Map<String, Object> positions = bookmarks.takeUnannounced();
        return () -> {
            if (!positions.isEmpty()) {
                requireNonNull(roster).reader().committed(positions);
            }
        };
    }

    private void report(Piece piece, long timestamp, int stamp) {
        if (++outliers <= REPORTED_OUTLIERS) {
            String place = requireNonNull(scout)
                    .placeOf(this, piece.split(), requireNonNull(piece.chunk()), Math.max(stamp, 0));
            System.getLogger("dev.weir")
                    .log(
                            System.Logger.Level.WARNING,
                            "The timestamp " + Instant.ofEpochMilli(timestamp) + (stamp < 0 ? " just before " : " at ")
                                    + place + " is over an hour ahead of its neighbours or of the clock. Its event is"
                                    + " processed, but does not move the watermark.");
        }
    }

    private WeirException failure(IOException cause) {
        return new WeirException("Source '" + name + "' cannot be read: " + cause, cause);
    }

    @Override
    public void close() {
        if (roster != null) {
            roster.close();
        }
    }
}
