package dev.weir.flink.wire;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Origin;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The rows of a parcel that a {@link Draft} wrote, in columns. It is filled anew for each. */
public final class Batch {
    /** Takes a change to a side table; see {@link dev.weir.flink.state.Table.Rows}. */
    @FunctionalInterface
    public interface Changes {
        /** @param key null for a broadcast table */
        void accept(int route, @Nullable Object key, @Nullable Object subKey, @Nullable Object value);
    }

    public int size;
    public Object[] keys = {};
    public Object[] values = {};
    public int[] inputs = {};
    public long[] timestamps = {};
    public long[] watermarks = {};
    public long[] promises = {};

    private final Format format;
    private int[] indexes = {};

    /** For each row its {@link Span}, its whole {@link Origin}, or null. */
    private @Nullable Object[] records = {};

    public Batch(Format format) {
        this.format = format;
    }

    /** Reads the first part of a body. */
    public void readChanges(ByteReader in, Changes changes) {
        for (int left = in.readVarInt(); left > 0; left--) {
            int route = in.readVarInt();
            changes.accept(
                    route,
                    readIfPresent(in, format.keyCodec),
                    readIfPresent(in, format.routes[route].subKeys()),
                    readIfPresent(in, format.routes[route].values()));
        }
    }

    private static @Nullable Object readIfPresent(ByteReader in, @Nullable Codec<Object> codec) {
        return in.readBoolean() ? requireNonNull(codec).read(in) : null;
    }

    /** Reads the rest, and returns how far the sender has come after these rows. */
    public Progress readRows(ByteReader in, boolean fromSource) {
        Progress progress = Progress.read(in);
        ArrayDeque<Span> spans = new ArrayDeque<>();
        for (int left = in.readVarInt(); left > 0; left--) {
            spans.add(Span.read(in));
        }
        allocate(in.readVarInt());
        readEvents(new RowReader(in, in.readVarInt()), spans);
        if (format.timed) {
            readDifferences(in, timestamps);
            readDifferences(in, watermarks);
            promises = fromSource ? watermarks : readDifferences(in, new long[size]);
        }
        return progress;
    }

    /** Arrays of objects are always new, since storing into a young one is cheap for every collector. */
    private void allocate(int rows) {
        size = rows;
        keys = new Object[rows];
        values = new Object[rows];
        records = new Object[rows];
        if (inputs.length < rows) {
            inputs = new int[2 * rows];
            indexes = new int[2 * rows];
            timestamps = new long[2 * rows];
            watermarks = new long[2 * rows];
        }
    }

    private void readEvents(ByteReader in, ArrayDeque<Span> spans) {
        Span span = null;
        for (int row = 0; row < size; row++) {
            Format.Route route = format.routes[format.soleRoute < 0 ? in.readVarInt() : format.soleRoute];
            inputs[row] = route.input();
            Object key = format.keyCodec.read(in);
            keys[row] = key;
            values[row] =
                    route.mayBeKey() && in.readBoolean() ? key : route.values().read(in);
            long code = in.readVarLong();
            if (code == Draft.NEXT_SPAN) {
                span = spans.remove();
                code = in.readVarLong();
            }
            if (code >= Draft.FIRST_INDEX) {
                records[row] = span;
                indexes[row] = (int) (code - Draft.FIRST_INDEX);
            } else if (code == Draft.WHOLE_RECORD) {
                records[row] = new Origin(in.readString(), in.readBoolean() ? in.readString() : null);
            }
        }
    }

    private long[] readDifferences(ByteReader in, long[] column) {
        long previous = 0;
        for (int row = 0; row < size; row++) {
            previous += in.readSignedVarLong();
            column[row] = previous;
        }
        return column;
    }

    /** Makes a row's record the origin of the current call. */
    @SuppressWarnings("ReferenceEquality")
    public void trace(int row, Trail trail) {
        Object record = records[row];
        if (record instanceof Span span) {
            if (trail.span != span) {
                trail.span = span;
            }
            trail.origin = indexes[row];
        } else if (record instanceof Origin origin) {
            trail.recall(origin);
        } else {
            trail.origin = Trail.NO_ORIGIN;
        }
    }
}
