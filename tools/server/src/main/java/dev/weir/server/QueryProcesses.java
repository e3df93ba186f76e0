package dev.weir.server;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Gives each question a process to itself, so that ending one query ends no other. A process is started when none comes
 * free, and is kept for a while for the next question.
 */
final class QueryProcesses implements AutoCloseable {
    /** Most queries are over sooner than another process would have started. */
    private static final long PATIENCE_MILLIS = 500;

    private final Path folder;
    private final long memoryBytes;
    private final Duration idleTime;
    private final List<QueryProcess> all = new ArrayList<>();

    /** The one used last comes first, so that a second is let go when one is enough. */
    private final BlockingDeque<QueryProcess> idle = new LinkedBlockingDeque<>();

    /** Held by the one thread that is waiting for a process to come free or to start. */
    private final Object waiting = new Object();

    private volatile boolean closed;

    QueryProcesses(Path folder, long memoryBytes, Duration idleTime) {
        this.folder = folder.toAbsolutePath();
        this.memoryBytes = memoryBytes;
        this.idleTime = idleTime;
    }

    /** @param time counts from when a process is ready */
    Answer ask(Question question, Duration time) throws TimeoutException, InterruptedException {
        try {
            QueryProcess process = borrow();
            Answer answer = process.ask(question, time);
            if (process.isAlive()) {
                process.endIn(idleTime);
                idle.push(process);
            }
            return answer;
        } catch (Problem ended) {
            requireOpen();
            throw ended;
        }
    }

    private QueryProcess borrow() throws InterruptedException {
        requireOpen();
        QueryProcess process = takeIdle(0);
        if (process == null) {
            synchronized (waiting) {
                process = takeIdle(isAnyAlive() ? PATIENCE_MILLIS : 0);
                if (process == null) {
                    process = start();
                    process.awaitReady();
                }
            }
        }
        return process;
    }

    private @Nullable QueryProcess takeIdle(long millis) throws InterruptedException {
        QueryProcess process = idle.poll(millis, TimeUnit.MILLISECONDS);
        if (process == null || process.reprieve()) {
            return process;
        }
        process.end();
        return takeIdle(0);
    }

    private synchronized boolean isAnyAlive() {
        all.removeIf(process -> !process.isAlive());
        return !all.isEmpty();
    }

    private synchronized QueryProcess start() {
        requireOpen();
        try {
            QueryProcess process = new QueryProcess(folder, memoryBytes);
            all.add(process);
            return process;
        } catch (IOException failure) {
            throw new Problem(
                    HttpStatus.INTERNAL_SERVER_ERROR_500,
                    "Cannot start a process for queries: " + failure
                            + ". It needs the java command of this JVM, and a temporary folder.");
        }
    }

    private void requireOpen() {
        if (closed) {
            throw Problem.closing();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        all.forEach(QueryProcess::end);
    }
}
