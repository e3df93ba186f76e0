package dev.weir.parquet;

import dev.weir.connector.Delivery;
import dev.weir.connector.SinkWriter;
import dev.weir.files.FileAccess;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Decides when parts are published. A thread of its own does it for rows that grow old while no more come. */
final class PartWriter implements SinkWriter {
    interface Work {
        void run() throws IOException;
    }

    private final PartFolder parts;
    private final long maxBytes;
    private final Duration maxAge;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "weir-parquet");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable Future<?> deadline;

    /** After one the folder is left alone, for the next run to recover. */
    private @Nullable Throwable failure;

    private boolean failureReported;
    private boolean closed;

    PartWriter(PartFolder parts, long maxBytes, Duration maxAge) {
        this.parts = parts;
        this.maxBytes = maxBytes;
        this.maxAge = maxAge;
        timer.setRemoveOnCancelPolicy(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        watchAge();
    }

    @Override
    public synchronized void deliver(Delivery delivery) {
        attempt(() -> {
            parts.add(delivery.units());
            if (parts.waitingBytes() >= maxBytes) {
                parts.publish();
            }
        });
        report();
    }

    @Override
    public synchronized byte[] receipt() {
        return parts.receipt();
    }

    @Override
    public synchronized void finish() {
        attempt(parts::publish);
        report();
    }

    @Override
    public synchronized void close() throws IOException {
        try (parts) {
            if (!closed && !failureReported) {
                finish();
            }
        } finally {
            closed = true;
            timer.shutdown();
        }
    }

    private synchronized void attempt(Work work) {
        if (failure != null || closed) {
            return;
        }
        try {
            work.run();
            watchAge();
        } catch (IOException e) {
            failure = FileAccess.cannotWrite(parts.path(), e);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    /** For the timer. Its failure is thrown only by the next delivery, which may be far off. */
    synchronized void attemptUnattended(Work work) {
        if (failure != null) {
            return;
        }
        attempt(work);
        if (failure != null) {
            System.getLogger("dev.weir")
                    .log(
                            System.Logger.Level.ERROR,
                            "Cannot publish the rows that wait in " + parts.path()
                                    + ". The job fails at its next output, and the next run publishes them: "
                                    + failure);
        }
    }

    private void report() {
        failureReported = failure != null;
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private synchronized void watchAge() {
        if (parts.hasWaitingRows() && deadline == null) {
            deadline =
                    timer.schedule(() -> attemptUnattended(parts::publish), maxAge.toMillis(), TimeUnit.MILLISECONDS);
        } else if (!parts.hasWaitingRows() && deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }
}
