package dev.weir.server;

import dev.weir.Job;
import dev.weir.host.Snapshot;
import dev.weir.store.StoredSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Gives each question a process to itself, so that ending one query ends no other. A process is started when none is
 * idle, and is kept for a while for the next question.
 */
final class QueryProcesses implements AutoCloseable {
    private final Job job;
    private final long memoryBytes;
    private final Duration idleTime;
    private final List<QueryProcess> all = new ArrayList<>();

    /** The one used last comes first, so that a second is let go when one is enough. */
    private final Deque<QueryProcess> idle = new ArrayDeque<>();

    private volatile @Nullable Path folder;
    private volatile boolean closed;

    QueryProcesses(Job job, long memoryBytes, Duration idleTime) {
        this.job = job;
        this.memoryBytes = memoryBytes;
        this.idleTime = idleTime;
    }

    Answer ask(Question question, Duration time) throws TimeoutException {
        requireOpen();
        QueryProcess process = borrow(folder());
        try {
            Answer answer = process.ask(question, time);
            keep(process);
            return answer;
        } catch (Problem ended) {
            requireOpen();
            throw ended;
        }
    }

    private Path folder() {
        Path known = folder;
        if (known == null) {
            try (Snapshot snapshot = job.snapshot()) {
                known = ((StoredSnapshot) snapshot).stored().folder().toAbsolutePath();
            }
            folder = known;
        }
        return known;
    }

    private synchronized QueryProcess borrow(Path folder) {
        requireOpen();
        for (QueryProcess process; (process = idle.poll()) != null; ) {
            if (process.reprieve()) {
                return process;
            }
            process.end();
        }
        all.removeIf(process -> !process.isAlive());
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

    private synchronized void keep(QueryProcess process) {
        if (process.isAlive()) {
            process.endIn(idleTime);
            idle.push(process);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE_503, "The server is closing.");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        all.forEach(QueryProcess::end);
    }
}
