package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Chunk;
import dev.weir.core.operator.Origin;
import dev.weir.core.run.Rejection;
import dev.weir.core.source.Feed;
import dev.weir.core.source.Piece;
import dev.weir.core.stage.Moment;
import dev.weir.engine.retry.Replays;
import dev.weir.error.RecordException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one worker's instance of a stage is doing just now. Its {@link #origin} has the record's lane in the high half, and
 * its index in the chunk in the low; or for a record of an earlier wave, the sign bit and its index in {@code recalled}.
 */
final class Frame extends Moment {

    private final boolean setsAside;
    private final boolean fedByHost;
    private Supplier<String> placeWithoutOrigin = () -> "no record";
    private List<Piece> pieces = List.of();
    private List<Origin> recalled = List.of();
    private Result result = new Result();

    /** @param fedByHost whether the application's events come by here; a failure on one never stops the run */
    Frame(boolean setsAside, boolean fedByHost) {
        this.fedByHost = fedByHost;
        this.setsAside = setsAside;
    }

    boolean setsAside() {
        return setsAside || fedByHost;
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

    /**
     * See {@link dev.weir.core.operator.StepContext#fail}.
     *
     * @param wayBack adds to the rejection how it can be retried, or why not
     */
    void fail(String step, @Nullable Object element, Throwable cause, UnaryOperator<Rejection> wayBack) {
        if ((setsAside || hostInput() != null) && cause instanceof Exception && result.failure == null) {
            reject(step, Rejection.Reason.FAILED, element, cause, wayBack);
            return;
        }
        throw stop(step, cause);
    }

    /** Fails the task, and returns what to throw. */
    RecordException stop(String step, Throwable cause) {
        // A later step's failure comes up through the earlier ones' calls, and stays the one that is reported.
        if (result.failure == null) {
            result.failure = new Result.Failure(origin, new RecordException(step, place(), cause));
        }
        return (RecordException) result.failure.cause();
    }

    /** If the task has failed with no record to name, tries something that may fail again with one. */
    void seekRecordAtFault(Runnable search) {
        Result.Failure vague = result.failure;
        if (vague != null && vague.origin() == NO_ORIGIN) {
            result.failure = null;
            search.run();
            result.failure = vague;
        }
    }

    void reject(
            String step,
            Rejection.Reason reason,
            @Nullable Object element,
            Throwable cause,
            UnaryOperator<Rejection> wayBack) {
        String text = Objects.requireNonNullElseGet(text(), () -> Objects.toString(element, ""));
        Rejection bare = Rejection.of(step, reason, place(), text, cause);
        if (hostInput() != null) {
            result.rejections.add(bare.blockedBy("its sender was told of the failure, and may have sent it again"));
            answer(null, new RecordException(step, place(), cause));
            return;
        }
        Rejection rejection = wayBack.apply(bare);
        Replays replays = origin < 0 ? null : Replays.in(piece());
        if (replays == null || !replays.failAgain((int) origin, rejection)) {
            result.rejections.add(rejection);
        }
    }

    /** Adds the way back to the rejection of the current record by its own source. */
    Rejection unparsed(Rejection bare) {
        Rejection rejection = bare.leadingTo(Optional.of(bare.step()), Optional.empty());
        return chunk().hasWholeText((int) origin)
                ? rejection
                : rejection.blockedBy("its text could not be kept whole, and must be mended");
    }

    /** Notes a reply, if the current element came of an event of that input. */
    void reply(String input, Object value) {
        if (input.equals(hostInput())) {
            answer(value, null);
        }
    }

    private void answer(@Nullable Object reply, @Nullable RecordException failure) {
        result.answers.add(new Result.Answer((int) (origin >>> 32), (int) origin, reply, failure));
    }

    /** The application's input that the current element came of in this wave, if any. */
    private @Nullable String hostInput() {
        Feed feed = origin < 0 || piece().isForeign() ? null : piece().feed();
        return feed != null && feed.isHost() ? feed.name() : null;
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
        return requireNonNull(piece().chunk());
    }

    private Piece piece() {
        return pieces.get((int) (origin >>> 32));
    }
}
