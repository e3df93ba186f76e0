package dev.weir.flink.stage;

import dev.weir.core.operator.Time;
import dev.weir.flink.wire.Progress;
import java.util.concurrent.TimeUnit;

/**
 * Says when a keyed stage sends what it has. Each sending reaches all subtasks of the next steps, so the more there are,
 * the longer results wait for others.
 */
final class Linger {
    private final StageOperator<?> stage;
    private boolean lingers;
    private long sendByNanos;

    Linger(StageOperator<?> stage) {
        this.stage = stage;
    }

    /** By when a stage sends what it has now. */
    static long deadlineOf(StageOperator<?> stage) {
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(stage.lanes());
    }

    /** If there is news that may wait, the stage is woken when it no longer may. */
    boolean isOver(Progress progress) {
        if (!lingers) {
            if (!stage.post.hasNews(progress)) {
                return false;
            }
            lingers = true;
            sendByNanos = deadlineOf(stage);
        }
        long left = sendByNanos - System.nanoTime();
        if (left <= 0 || stage.post.isFull() || progress.watermark() == Time.END) {
            return true;
        }
        stage.wakeUpWithin(TimeUnit.NANOSECONDS.toMillis(left) + 1);
        return false;
    }

    void noteSent() {
        lingers = false;
    }
}
