package dev.weir.flink.stage;

import dev.weir.core.operator.Time;
import dev.weir.flink.task.Board;
import dev.weir.flink.wire.Progress;
import java.io.IOException;

/**
 * What a sender knows of how far a step's watermark may be ahead of its own.
 *
 * <p>A sender holds that watermark back, except while it is idle; and a step may be restored ahead of it. So each of the
 * step's subtasks posts its watermark as it starts and at each checkpoint. A sender can rely on the greatest of these
 * if it has not been idle since it started, or since the barrier of a checkpoint that is complete.
 */
final class Lead {
    private static final long NO_CHECKPOINT = Long.MAX_VALUE;

    private final Board board;
    private final String level;
    private long watermark = Time.END;
    private boolean mayAsk = true;
    private boolean isIdle;
    private long awakeSince = NO_CHECKPOINT;

    Lead(Board board, String step) {
        this.board = board;
        this.level = levelOf(step);
    }

    /** The step's own part. */
    static void post(Board board, String step, long watermark) throws IOException {
        board.raise(levelOf(step), watermark);
    }

    private static String levelOf(String step) {
        return "watermark of " + step;
    }

    /** The step's watermark passes this only once the sender's has. {@link Time#END} if nothing is known. */
    long watermark() {
        return watermark;
    }

    void askIfUnknown() throws IOException {
        if (mayAsk) {
            Long posted = board.levels().get(level);
            mayAsk = posted == null;
            watermark = posted == null ? Time.END : posted;
        }
    }

    void noteSent(Progress progress) {
        isIdle = progress.idle();
        if (isIdle) {
            watermark = Time.END;
            mayAsk = false;
            awakeSince = NO_CHECKPOINT;
        }
    }

    void noteBarrier(long checkpoint) {
        if (!isIdle && watermark == Time.END) {
            awakeSince = Math.min(awakeSince, checkpoint);
        }
    }

    void noteComplete(long checkpoint) {
        if (checkpoint >= awakeSince) {
            mayAsk = true;
            awakeSince = NO_CHECKPOINT;
        }
    }
}
