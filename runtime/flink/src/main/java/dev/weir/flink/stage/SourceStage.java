package dev.weir.flink.stage;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.connector.Extent;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Source;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.source.Feed;
import dev.weir.core.source.FeedTime;
import dev.weir.core.source.Now;
import dev.weir.core.source.Piece;
import dev.weir.core.source.Scout;
import dev.weir.core.source.Split;
import dev.weir.core.source.Stamps;
import dev.weir.core.stage.Gates;
import dev.weir.flink.state.Column;
import dev.weir.flink.state.Notes;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.Total;
import dev.weir.flink.wire.Parcel;
import dev.weir.flink.wire.Progress;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/**
 * One subtask of a source, with its chain. It reads its {@link Share} of the splits; an ordered source is read by the first
 * subtask alone, which keeps each key's events in order, unless nothing in the pipeline shows that order.
 */
@SuppressWarnings("NullAway.Init") // Flink calls start first
public final class SourceStage extends StageOperator<Pulse> {
    /** The Flink state that holds a {@link Bookmark} for each split. */
    public static final String SPLITS = "weir_splits";

    /** The Flink state that holds each subtask's watermark. */
    public static final String WATERMARKS = "weir_watermarks";

    /** How far a split has been read. */
    public record Bookmark<P>(String split, Split.Progress<P> progress) {}

    /** Results wait for a checkpoint anyway. The pause grows to this within half a second without input. */
    private static final long MAX_POLL_PAUSE_MILLIS = 100;

    private final Node.Read node;
    private final Map<String, Split.Progress<Object>> progress = new HashMap<>();
    private final List<Runnable> marks = new ArrayList<>();
    private final NavigableMap<Long, Runnable> announcements = new TreeMap<>();
    private @Nullable Share share;
    private Feed feed;
    private @Nullable Pulse pulse;
    private Entrance entrance;
    private ChunkSize chunkSize;
    private Notes<Bookmark<Object>> bookmarks;
    private Notes<Long> watermarks;
    private Counter read;
    private long pauseMillis;

    /** Until then, time that moves without a row is not worth a parcel to every subtask. */
    private long reportByNanos = System.nanoTime();

    /** Whether the last chunk has moved time in that way. */
    private boolean owesReport;

    public SourceStage(StreamOperatorParameters<Parcel> parameters, Setting setting, int stageIndex) {
        super(parameters, setting, stageIndex);
        this.node = (Node.Read) stage.head();
    }

    public static Column bookmarksOf(Plan plan, Node.Read node) {
        DataType<?> type = DataType.generic(Bookmark.class, node.source().positionType());
        return new Column(SPLITS, type, plan.upgrades(), List.of(node.name()));
    }

    @Override
    @SuppressWarnings("unchecked")
    void startHead(StateInitializationContext context) throws Exception {
        read = getMetricGroup().counter("weirRecordsRead");
        bookmarks = new Notes<>(context.getOperatorStateStore(), bookmarksOf(topology.plan(), node));
        watermarks = Notes.of(context.getOperatorStateStore(), WATERMARKS, Long.class);
        entrance = new Entrance(chain, stage);
        chunkSize = new ChunkSize(lanes());
        openFunctions(List.of());
        Map<String, Split.Progress<Object>> all = new LinkedHashMap<>();
        bookmarks.restored().forEach(bookmark -> all.put(bookmark.split(), bookmark.progress()));
        // A side input that must be complete is read to its end in any run.
        Extent extent = new Gates(topology.stages()).mustEnd(stage.index()) ? Extent.TO_END : setting.extent();
        share = shareOf((Source<Object, Object>) node.source(), all, extent);
        feed = own(new Feed(share == null ? node : new Node.Read(name(), share), SourceStage::noHost, stage.stamp()));
        feed.setExtent(extent);
        if (share == null && lane() > 0) {
            feed.hold(Map.of(), Time.END);
        } else {
            openFeed(all);
        }
    }

    /** Null if the first subtask must read it all. */
    private @Nullable Share shareOf(
            Source<Object, Object> source, Map<String, Split.Progress<Object>> all, Extent extent) throws IOException {
        if (!(source instanceof OrderedSource<Object, Object> ordered)) {
            return new Share(source, null, lane(), lanes());
        } else if (extent != Extent.TO_END || Addresses.showOrder(topology, stage)) {
            return null;
        }
        Map<String, Object> positions = new LinkedHashMap<>();
        all.forEach((split, reached) -> positions.put(split, reached.position()));
        return ordered.openInAnyOrder(positions)
                .map(reader -> new Share(source, reader, lane(), lanes()))
                .orElse(null);
    }

    private void openFeed(Map<String, Split.Progress<Object>> all) throws Exception {
        progress.putAll(all);
        progress.keySet().removeIf(split -> share != null && !share.owns(split));
        long watermark = watermarks.restored().stream().min(Long::compare).orElse(Time.NONE);
        feed.open(all, watermark, new Scout(this::findTimestamps), outages);
    }

    private static dev.weir.connector.SourceReader<Object, Long> noHost() {
        throw new IllegalStateException("The application's inputs are refused before a job is submitted.");
    }

    private void findTimestamps(Piece piece, Stamps stamps) {
        Frame forgiving = new Frame(true);
        forgiving.stamps = stamps;
        new Entrance(new Chain(topology, forgiving, null), stage).parse(requireNonNull(piece.chunk()));
    }

    public long recordsRead() {
        return read.getCount();
    }

    public long outliers() {
        return feed.outliers();
    }

    @Override
    protected void take(Pulse beat) throws Exception {
        pulse = beat;
        if (turn()) {
            pauseMillis = 0;
            return;
        }
        boolean isOver = hasEnded() && setting.finishes() && milestones.haveAllEnded();
        if (isOver && !setting.isAttended()) {
            beat.finish();
        } else {
            publish(Total.AWAITS_DRAIN, isOver ? 1 : 0);
            boolean asksTheBoard = hasEnded() || milestones.wasHeld();
            long longest = asksTheBoard ? MAX_PAUSE_MILLIS : MAX_POLL_PAUSE_MILLIS;
            pauseMillis = Math.min(pauseMillis + 1 + pauseMillis / 4, longest);
            beat.pause();
            wakeUpWithin(pauseMillis);
        }
    }

    @Override
    void onWakeUp() {
        if (pulse != null) {
            pulse.resume();
        }
    }

    @Override
    public boolean turn() throws IOException {
        if (hasEnded() || !milestones.isOpen() || !deliveries.haveRoom()) {
            return false;
        }
        Now now = new Now(setting.nowMillis(), System.nanoTime());

        // No timer of another task is known here, so a watermark that follows the clock moves once a second.
        Piece piece = feed.poll(chunkSize.records(), now, Time.END, Time.NONE);
        feed.moveMarksTo(marks);
        marks.forEach(Runnable::run);
        marks.clear();
        frame.stamps.clear();
        if (piece != null) {
            parse(piece, now);
            deliveries.noteReading();
        }
        if (piece == null || feed.isExhausted()) {
            report();
        } else if (stage.stamp() == null) {
            // While more is waiting to be read and no time moves, combiners may keep their keys.
            post.sendWhileCombining(reached());
        } else if (System.nanoTime() - reportByNanos < 0 && post.skipChunk()) {
            owesReport = true;
        } else {
            report();
        }
        return piece != null;
    }

    private void parse(Piece piece, Now now) throws IOException {
        Chunk<Object, Object> chunk = piece.chunk();
        if (chunk != null) {
            post.horizon.askReceivers();
            post.horizon.beginChunk(feed.time().forecast(piece));
            long startNanos = System.nanoTime();
            int records = entrance.parse(chunk);
            chunkSize.adjust(records, System.nanoTime() - startNanos, post.load());
            read.inc(records);
        }
        feed.advance(piece, frame.stamps, now.millis());
        if (chunk != null) {
            chunk.release();
        }
    }

    private void report() throws IOException {
        if (feed.isExhausted()) {
            feed.time().end();
        }
        post.send(reached());
        owesReport = false;
        reportByNanos = Linger.deadlineOf(this);
        if (feed.isExhausted()) {
            milestones.end();
        }
    }

    private Progress reached() {
        FeedTime time = feed.time();
        // A subtask that has nothing to read while others do must not hold them back.
        boolean spare = share != null && lanes() > 1 && share.sourceHasSplits() && time.isUnheld();
        return new Progress(
                time.watermark(), time.greatestTimestamp(), time.reach(), time.isIdle() || spare, Time.END, true);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        guarded(() -> {
            post.horizon.sendAll();
            post.send(owesReport ? reached() : post.sent());
            owesReport = false;
        });
    }

    /** Flink ends the input of a source that has not ended only when it is told to drain the job. */
    @Override
    public void endInput() throws Exception {
        feed.abandon();
        guarded(this::report);
    }

    @Override
    void saveHead(long checkpoint) throws Exception {
        feed.takeForgotten(progress::remove);
        feed.commit(progress::put);
        announcements.put(checkpoint, feed.takeAnnouncement());
        List<Bookmark<Object>> rows = new ArrayList<>();
        progress.forEach((split, reached) -> rows.add(new Bookmark<>(split, reached)));
        bookmarks.save(rows);
        watermarks.save(List.of(feed.time().watermark()));
    }

    @Override
    protected void publishTotals() throws IOException {
        super.publishTotals();
        publish(Total.READ, recordsRead());
        publish(Total.OUTLIERS, outliers());
        if (lane() == 0) {
            OptionalDouble shareRead = feed.shareRead();
            publish(Total.SOURCES, 1);
            publish(Total.SIZED_SOURCES, shareRead.isPresent() ? 1 : 0);
            publish(Total.MILLIONTHS_READ, Math.round(shareRead.orElse(0) * 1e6));
        }
        if (setting.extent() == Extent.UNTIL_CAUGHT_UP && feed.hasCaughtUp() && milestones.catchUp()) {
            publish(Total.CAUGHT_UP, 1);
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        Collection<Runnable> due = announcements.headMap(checkpoint, true).values();
        due.forEach(Runnable::run);
        due.clear();
    }
}
