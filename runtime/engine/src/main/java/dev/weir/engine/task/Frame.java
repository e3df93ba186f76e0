package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Origin;
import dev.weir.core.operator.Time;
import dev.weir.engine.commit.Rejection;
import dev.weir.engine.source.Piece;
import dev.weir.engine.source.Stamps;
import dev.weir.engine.state.Padded;
import dev.weir.error.RecordException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one worker's instance of a stage is doing just now. Elements pass down the chain with only a key; the rest is here. */
final class Frame extends Padded {
    /** The origin of what a timer, or the end of input, brought about. */
    static final long NO_ORIGIN = -1;

    /**
     * The source record behind the current element: its lane in the high half, its index in the chunk in the low. For a
     * record of an earlier wave, the sign bit and its index in {@code recalled}.
     */
    long origin = NO_ORIGIN;

    long timestamp = Time.NONE;

    /** The watermark that the current element carries; in a source's stage, the index of its stamp. */
    long watermark = Time.NONE;

    /** See {@link EventTime#promise}. */
    long promise = Time.NONE;

    Stamps stamps = new Stamps();

    private final boolean setsAside;
    private Supplier<String> placeWithoutOrigin = () -> "no record";
    private List<Piece> pieces = List.of();
    private List<Origin> recalled = List.of();
    private Result result = new Result();

    Frame(boolean setsAside) {
        this.setsAside = setsAside;
    }

    boolean setsAside() {
        return setsAside;
    }

    void describeOwnCallsBy(Supplier<String> place) {
        placeWithoutOrigin = place;
    }

    void begin(List<Piece> wavePieces, List<Origin> waveRecalled, Result taskResult) {
        pieces = wavePieces;
        recalled = waveRecalled;
        result = taskResult;
        origin = NO_ORIGIN;
    }

    /** Begins a call that no record stands behind. */
    void standAt(long newTimestamp, long newWatermark) {
        origin = NO_ORIGIN;
        timestamp = newTimestamp;
        watermark = newWatermark;
        promise = newWatermark;
    }

    /** Makes a record of an earlier wave the origin of the current call. */
    void recall(Origin record) {
        List<Origin> shared = recalled;
        synchronized (shared) {
            origin = Long.MIN_VALUE | shared.size();
            shared.add(record);
        }
    }

    Result result() {
        return result;
    }

    /** See {@link dev.weir.core.operator.StepContext#fail}. */
    void fail(String step, @Nullable Object element, Throwable cause) {
        if (setsAside && cause instanceof Exception && result.failure == null) {
            reject(step, Rejection.Reason.FAILED, element, RecordException.describe(cause));
            return;
        }
        // A later step's failure comes up through the earlier ones' calls, and stays the one that is reported.
        if (result.failure == null) {
            result.failure = new Result.Failure(origin, new RecordException(step, place(), cause));
        }
        throw (RecordException) result.failure.cause();
    }

    void reject(String step, Rejection.Reason reason, @Nullable Object element, String cause) {
        String text = Objects.requireNonNullElseGet(text(), () -> Objects.toString(element, ""));
        result.rejections.add(new Rejection(step, reason, place(), text, cause));
    }

    String place() {
        if (origin == NO_ORIGIN) {
            return placeWithoutOrigin.get();
        }
        return origin < 0 ? recalled.get((int) origin).place() : chunk().place((int) origin);
    }

    /** The current record as it was read, if that is known. */
    @Nullable
    String text() {
        if (origin == NO_ORIGIN) {
            return null;
        }
        return origin < 0 ? recalled.get((int) origin).text() : chunk().text((int) origin);
    }

    private Chunk<?, ?> chunk() {
        return requireNonNull(pieces.get((int) (origin >>> 32)).chunk());
    }
}
