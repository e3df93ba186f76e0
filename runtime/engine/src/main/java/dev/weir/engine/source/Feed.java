package dev.weir.engine.source;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.engine.commit.Catalog;
import dev.weir.engine.commit.Closing;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.state.CommitScope;
import dev.weir.error.WeirException;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open source. It is polled ahead, and told in the same order of each piece that has been parsed. */
public final class Feed implements AutoCloseable {
    private static final int REPORTED_OUTLIERS = 10;
    private static final int PEEK_RECORDS = 16;

    private final String name;
    private final Source<Object, Object> source;
    private final Supplier<SourceReader<Object, Long>> hostReader;
    private final boolean ordered;
    private final OptionalLong delay;
    private final SystemTable<Split.Progress<Object>> table;
    private final List<Split> splits = new ArrayList<>();
    private final ArrayDeque<Split> unread = new ArrayDeque<>();
    private final Set<Split> moved = new LinkedHashSet<>();
    private @Nullable SourceReader<Object, Object> reader;
    private long watermark = Time.NONE;
    private long greatestTimestamp = Time.NONE;
    private boolean hadEnded;
    private long outliers;

    /** The split that last advanced, and the least watermark of all others. */
    private @Nullable Split current;

    private long othersWatermark;

    /**
     * @param hostReader opens the source if it is one of the application's inputs
     * @param delay empty if the source's records get no timestamps
     */
    @SuppressWarnings("unchecked")
    public Feed(Node.Read node, Supplier<SourceReader<Object, Long>> hostReader, OptionalLong delay) {
        this.name = node.name();
        this.source = (Source<Object, Object>) node.source();
        this.hostReader = hostReader;
        this.ordered = source instanceof OrderedSource;
        this.delay = delay;
        this.table = new SystemTable<>(
                Catalog.SOURCE_PREFIX + name, DataType.generic(Split.Progress.class, source.positionType()));
    }

    public String name() {
        return name;
    }

    public SystemTable<?> table() {
        return table;
    }

    /**
     * Opens the source at the positions in its table.
     *
     * @param stamper finds the timestamps of a chunk's records, and has no other effect
     */
    public void open(long savedWatermark, BiConsumer<Piece, Stamps> stamper) {
        watermark = savedWatermark;
        hadEnded = savedWatermark == Time.END;
        greatestTimestamp = hadEnded ? Time.NONE : savedWatermark;
        Map<String, Object> positions = new LinkedHashMap<>();
        table.rows().forEach((split, progress) -> positions.put(split, progress.position()));
        try {
            reader = openReader(positions);
            reader.splits().forEach(split -> splits.add(new Split(split, table.get(split))));
            int resumeAt = ordered ? lastBegun() : 0;
            splits.subList(0, resumeAt).forEach(split -> split.ended = true);
            unread.addAll(splits.subList(resumeAt, splits.size()));
            for (Split split : splits) {
                greatestTimestamp = Math.max(greatestTimestamp, split.greatestTimestamp());
                if (ordered && delay.isPresent() && splits.size() > 1 && !split.ended && !split.hasTimestamp()) {
                    split.firstTimestamp = peek(split, stamper);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @SuppressWarnings("unchecked") // positions are opaque here
    private SourceReader<Object, Object> openReader(Map<String, Object> positions) throws IOException {
        return isHost() ? (SourceReader<Object, Object>) (SourceReader<?, ?>) hostReader.get() : source.open(positions);
    }

    /** Whether its records are sent by the application, which waits to hear what became of each. */
    public boolean isHost() {
        return (Source<?, ?>) source instanceof HostSource;
    }

    private int lastBegun() {
        int index = splits.size() - 1;
        while (index > 0 && splits.get(index).position == null) {
            index--;
        }
        return Math.max(index, 0);
    }

    /** The time at which a split that must wait its turn begins: the earlier of two, since the first may be a mistake. */
    private long peek(Split split, BiConsumer<Piece, Stamps> stamper) throws IOException {
        Stamps stamps = new Stamps();
        try (SplitReader<Object, Object> ahead = requireNonNull(reader).open(split.name, Optional.empty())) {
            while (stamps.size < 2) {
                Optional<Chunk<Object, Object>> chunk = ahead.poll(PEEK_RECORDS);
                if (chunk.isEmpty()) {
                    return stamps.size > 0 ? stamps.values[0] : ahead.hasEnded() ? Time.LIMIT : Time.NONE;
                }
                stamper.accept(new Piece(this, split, chunk.get()), stamps);
            }
        }
        return Math.min(stamps.values[0], stamps.values[1]);
    }

    public boolean isExhausted() {
        return unread.isEmpty();
    }

    /** The next piece, or null if none is ready. */
    public @Nullable Piece poll(int maxRecords) {
        try {
            for (int tries = ordered ? Math.min(1, unread.size()) : unread.size(); tries > 0; tries--) {
                Piece piece = poll(unread.getFirst(), maxRecords);
                if (piece != null && piece.chunk() == null) {
                    unread.removeFirst();
                } else if (!ordered) {
                    unread.addLast(unread.removeFirst());
                }
                if (piece != null) {
                    return piece;
                }
            }
            return null;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private @Nullable Piece poll(Split split, int maxRecords) throws IOException {
        if (split.reader == null) {
            split.reader = requireNonNull(reader).open(split.name, Optional.ofNullable(split.position));
        }
        SplitReader<Object, Object> open = split.reader;
        Optional<Chunk<Object, Object>> chunk = open.poll(maxRecords);
        if (chunk.isPresent() && hadEnded) {
            throw new WeirException("Source '" + name + "' had been read to its end, but " + split.name
                    + " now holds more. Restore the input, or start over with --fresh.");
        }
        if (chunk.isEmpty() && open.hasEnded()) {
            split.reader = null;
            open.close();
        }
        return chunk.isPresent() || split.reader == null ? new Piece(this, split, chunk.orElse(null)) : null;
    }

    /** Gives up the input that has not been polled. */
    public void abandon() {
        unread.clear();
    }

    /** Accounts for a parsed piece, and turns its timestamps into the watermarks that its events carry. */
    @SuppressWarnings("ReferenceEquality")
    public void advance(Piece piece, Stamps stamps, long nowMillis) {
        Split split = piece.split();
        if (piece.chunk() == null) {
            split.ended = true;
        } else {
            split.position = piece.chunk().end();
            moved.add(split);
        }
        if (delay.isPresent()) {
            long millis = delay.getAsLong();
            if (split != current) {
                current = split;
                othersWatermark = splits.stream()
                        .filter(other -> other != split)
                        .mapToLong(other -> other.watermark(millis))
                        .min()
                        .orElse(Time.END);
            }
            split.advance(stamps, millis, watermark, othersWatermark, nowMillis, time -> report(split, time));
            if (piece.chunk() != null) {
                split.promise(piece.chunk().watermark());
            }
            greatestTimestamp = Math.max(greatestTimestamp, split.greatestTimestamp());
            // Only end() ends time, and a split with no records holds nothing back but must not push it there either.
            long least = Math.min(othersWatermark, split.watermark(millis));
            if (least < Time.LIMIT - millis) {
                watermark = Math.max(watermark, least);
                greatestTimestamp = Math.max(greatestTimestamp, watermark);
            }
        }
    }

    /** Notes that every piece has been accounted for, and that no more will come. */
    public void end() {
        watermark = Time.END;
    }

    public long watermark() {
        return watermark;
    }

    /** How far time has come here: the greatest timestamp read, or the watermark if that has been further. */
    public long greatestTimestamp() {
        return greatestTimestamp;
    }

    public long outliers() {
        return outliers;
    }

    public OptionalDouble shareRead() {
        return reader == null ? OptionalDouble.empty() : reader.shareRead();
    }

    public void commit(CommitScope scope, Consumer<Block> blocks) {
        moved.forEach(split -> table.put(split.name, split.progress()));
        moved.clear();
        table.commit(scope, blocks);
    }

    private void report(Split split, long timestamp) {
        if (++outliers <= REPORTED_OUTLIERS) {
            System.getLogger("dev.weir")
                    .log(
                            System.Logger.Level.WARNING,
                            "The timestamp " + Instant.ofEpochMilli(timestamp) + " in " + split.name
                                    + " is over an hour ahead of its neighbours or of the clock. Its event is processed,"
                                    + " but does not move the watermark.");
        }
    }

    private WeirException failure(IOException cause) {
        return new WeirException("Source '" + name + "' cannot be read: " + cause, cause);
    }

    @Override
    public void close() {
        List<AutoCloseable> open = new ArrayList<>();
        splits.stream().map(split -> split.reader).filter(Objects::nonNull).forEach(open::add);
        if (reader != null) {
            open.add(reader);
        }
        Closing.all(open);
    }
}
