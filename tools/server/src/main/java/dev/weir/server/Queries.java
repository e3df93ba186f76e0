package dev.weir.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Has other processes answer what reads the state folder, within limits that leave the job its cores and its memory. An
 * answer is gathered whole before it is sent, so that a slow client holds no process, and a failure still gets its status.
 */
final class Queries implements AutoCloseable {
    static final int MAX_RUNNING = 2;
    static final int MAX_ADMITTED = 16;
    private static final long CLOSING_SECONDS = 10;
    private static final Duration IDLE_TIME = Duration.ofMinutes(5);

    private final Duration timeLimit;
    private final QueryProcesses processes;
    private final Ration places = new Ration(MAX_ADMITTED, MAX_ADMITTED + " queries are in progress.");
    private final Ration unsent = new Ration(
            4 * ResultBuffer.MAX_BYTES, "Results that clients have yet to take fill the memory set aside for them.");
    private final ExecutorService runners = Executors.newFixedThreadPool(MAX_RUNNING, task -> {
        Thread thread = new Thread(task, "weir-query");
        thread.setDaemon(true);
        return thread;
    });

    Queries(Path folder, Duration timeLimit, long memoryBytes) {
        this.timeLimit = timeLimit;
        this.processes = new QueryProcesses(folder, memoryBytes, IDLE_TIME);
    }

    void answer(Exchange exchange, Question question) {
        places.draw(exchange, 1);
        long arrival = System.nanoTime();
        try {
            runners.execute(() -> exchange.attempt(() -> send(ask(question, arrival), exchange)));
        } catch (RejectedExecutionException closed) {
            throw Problem.closing();
        }
    }

    private void send(Answer answer, Exchange exchange) {
        unsent.draw(exchange, answer.body().length);
        if (answer.cutAfter() > 0) {
            exchange.response.getHeaders().put("Weir-Cut", answer.cutAfter());
        }
        exchange.answer(answer.status(), answer.type(), answer.body());
    }

    private Answer ask(Question question, long arrivalNanos) {
        Duration timeLeft = timeLimit.minusNanos(System.nanoTime() - arrivalNanos);
        if (timeLeft.isNegative()) {
            throw outOfTime();
        }
        try {
            return processes.ask(question, timeLeft);
        } catch (TimeoutException late) {
            throw outOfTime();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw Problem.closing();
        }
    }

    private Problem outOfTime() {
        return new Problem(
                HttpStatus.GATEWAY_TIMEOUT_504,
                "The query was cancelled at the server's limit of " + timeLimit.toMillis()
                        + " ms. Narrow it, or run it on the state folder with weir sql --state.");
    }

    /** Waits for the refusals to go out. A server that is stopping drops a write to a connection that has been idle. */
    @Override
    public void close() {
        processes.close();
        runners.shutdown();
        try {
            runners.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
