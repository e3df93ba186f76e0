package dev.weir.flink.wire;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Origin;
import dev.weir.core.operator.Time;
import dev.weir.core.source.Stamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parcel for a keyed node while it is filled. Its body has the changes to side tables, then the sender's progress, the
 * spans, the rows, and the rows' times as differences. {@link Batch} reads it.
 */
final class Draft {
    // A row ends in one of these, or in FIRST_INDEX plus its record's index in the current span.
    static final int NO_RECORD = 0;
    static final int WHOLE_RECORD = 1;
    static final int NEXT_SPAN = 2;
    static final int FIRST_INDEX = 3;

    static final int TIMES_PER_ROW = 3;

    final ByteWriter rows = new RowWriter();
    private final ByteWriter changes = new ByteWriter(0);
    private final List<Span> spans = new ArrayList<>();
    private @Nullable Span span;
    private long[] times = new long[0];
    private int size;
    private int changeCount;

    int bytes() {
        return rows.size() + changes.size();
    }

    void setTime(long timestamp, long watermark, long promise) {
        int at = size * TIMES_PER_ROW;
        if (at == times.length) {
            times = Arrays.copyOf(times, Math.max(16 * TIMES_PER_ROW, 2 * at));
        }
        times[at] = timestamp;
        times[at + 1] = watermark;
        times[at + 2] = promise;
    }

    @SuppressWarnings("ReferenceEquality")
    void endRow(Trail trail, boolean keepsRecords) {
        size++;
        if (trail.origin < 0 || keepsRecords) {
            writeRecord(trail.record());
            return;
        }
        if (trail.span != span) {
            span = trail.span;
            spans.add(span);
            rows.writeVarLong(NEXT_SPAN);
        }
        rows.writeVarLong(FIRST_INDEX + trail.origin);
    }

    private void writeRecord(@Nullable Origin record) {
        rows.writeVarLong(record == null ? NO_RECORD : WHOLE_RECORD);
        if (record != null) {
            rows.writeString(record.place());
            rows.writeBoolean(record.text() != null);
            if (record.text() != null) {
                rows.writeString(record.text());
            }
        }
    }

    void addChange(Format format, int route, @Nullable Object key, @Nullable Object subKey, @Nullable Object value) {
        changeCount++;
        changes.writeVarInt(route);
        writeIfPresent(key, format.keyCodec);
        writeIfPresent(subKey, format.routes[route].subKeys());
        writeIfPresent(value, format.routes[route].values());
    }

    private void writeIfPresent(@Nullable Object value, @Nullable Codec<Object> codec) {
        changes.writeBoolean(value != null);
        if (value != null) {
            requireNonNull(codec).write(value, changes);
        }
    }

    /** @param stamps if given, the rows' watermarks are still indexes into these, and are their promises too */
    byte[] take(Progress progress, boolean timed, @Nullable Stamps stamps) {
        ByteWriter out = new ByteWriter(bytes() + (timed ? 6 * size : 0) + 256);
        out.writeVarInt(changeCount);
        out.writeBytes(changes.array(), 0, changes.size());
        progress.write(out);
        out.writeVarInt(spans.size());
        spans.forEach(each -> each.write(out));
        out.writeVarInt(size);
        out.writeVarInt(rows.size());
        out.writeBytes(rows.array(), 0, rows.size());
        if (timed) {
            writeTimes(stamps, out);
        }
        rows.truncate(0);
        changes.truncate(0);
        spans.clear();
        span = null;
        size = 0;
        changeCount = 0;
        return out.toByteArray();
    }

    private void writeTimes(@Nullable Stamps stamps, ByteWriter out) {
        for (int at = 1; stamps != null && at < size * TIMES_PER_ROW; at += TIMES_PER_ROW) {
            times[at] = times[at] == Time.NONE ? Time.NONE : stamps.watermark((int) times[at]);
        }
        for (int column = 0; column < (stamps == null ? TIMES_PER_ROW : TIMES_PER_ROW - 1); column++) {
            long previous = 0;
            for (int at = column; at < size * TIMES_PER_ROW; at += TIMES_PER_ROW) {
                out.writeSignedVarLong(times[at] - previous);
                previous = times[at];
            }
        }
    }
}
