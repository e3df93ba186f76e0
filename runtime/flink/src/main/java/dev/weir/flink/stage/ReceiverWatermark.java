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
final class ReceiverWatermark {
    /** A sender starts at {@link #MAY_ASK}. Whenever it falls idle, it goes through them all. */
    private enum Phase {
        IDLE,
        AWAITS_BARRIER,
        AWAITS_CHECKPOINT,
        MAY_ASK,
        KNOWS
    }

    private final Board board;
    private final String level;
    private Phase phase = Phase.MAY_ASK;
    private long barrier;
    private long posted;

    ReceiverWatermark(Board board, String step) {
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

    /** The step's watermark passes this only once the sender's has. */
    long bound() {
        return phase == Phase.KNOWS ? posted : Time.END;
    }

    void askIfDue() throws IOException {
        Long answer = phase == Phase.MAY_ASK ? board.levels().get(level) : null;
        if (answer != null) {
            posted = answer;
            phase = Phase.KNOWS;
        }
    }

    void noteSent(Progress progress) {
        if (progress.idle()) {
            phase = Phase.IDLE;
        } else if (phase == Phase.IDLE) {
            phase = Phase.AWAITS_BARRIER;
        }
    }

    void noteBarrier(long checkpoint) {
        if (phase == Phase.AWAITS_BARRIER) {
            barrier = checkpoint;
            phase = Phase.AWAITS_CHECKPOINT;
        }
    }

    void noteComplete(long checkpoint) {
        if (phase == Phase.AWAITS_CHECKPOINT && checkpoint >= barrier) {
            phase = Phase.MAY_ASK;
        }
    }
}
