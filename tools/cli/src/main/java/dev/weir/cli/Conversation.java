package dev.weir.cli;

import static java.util.Objects.requireNonNull;

import dev.weir.Job;
import dev.weir.error.JobEndedException;
import dev.weir.error.WeirException;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.json.Json;
import dev.weir.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stands in for a pipeline's application: sends it the JSON Lines of standard input, and prints the replies in order. */
final class Conversation {
    private static final int MAX_LINE_BYTES = 1 << 20;
    private static final int MAX_LINES_AHEAD = 1024;

    private record Line(long number, CompletableFuture<?> answer) {}

    private final Job job;
    private final Terminal terminal;
    private final String input;
    private final Sender<Object, Object> sender;
    private final Json<?> events;
    private final Optional<Json<Object>> replies;

    /** An empty one marks the end. It is fair, so that the mark does not overtake a line that was sent. */
    private final BlockingQueue<Optional<Line>> lines = new ArrayBlockingQueue<>(MAX_LINES_AHEAD, true);

    private volatile boolean readToEnd;
    private boolean allTaken = true;

    @SuppressWarnings("unchecked") // a reply is of the type that its input declares
    Conversation(Job job, Terminal terminal) {
        Input<?, ?> only = onlyOf(job.inputs());
        this.job = job;
        this.terminal = terminal;
        this.input = only.name();
        this.sender = job.input(input);
        this.events = Json.of(only.eventType());
        this.replies = only.replyType().map(type -> Json.of((DataType<Object>) type));
    }

    private static Input<?, ?> onlyOf(List<Input<?, ?>> inputs) {
        if (inputs.size() > 1) {
            throw new UsageException("Standard input can feed one input, but the pipeline has "
                    + inputs.stream().map(Input::name).collect(Collectors.joining(", "))
                    + ". Start it from an application, with Weir.start.");
        }
        return inputs.get(0);
    }

    /** Goes on until standard input or the job ends. Returns whether every line, up to the end, was taken. */
    boolean hold() throws InterruptedException {
        terminal.tell("Sending each line of standard input, as JSON, to '" + input + "'. Ctrl-D ends.");
        endAfter("weir-standard-input", Executors.callable(this::sendLines));
        endAfter("weir-job-watch", job::await);
        for (Optional<Line> line = lines.take(); line.isPresent(); line = lines.take()) {
            if (!show(line.get())) {
                return false;
            }
        }
        return readToEnd && allTaken;
    }

    /** Runs a task on a thread of its own, and then marks the end. */
    private void endAfter(String name, Callable<?> task) {
        Thread thread = new Thread(
                new FutureTask<>(() -> {
                    try {
                        return task.call();
                    } finally {
                        lines.put(Optional.empty());
                    }
                }),
                name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns false if the job takes no more. */
    private boolean show(Line line) {
        try {
            Object reply = line.answer().join();
            replies.ifPresent(json -> print(json.write(reply)));
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof JobEndedException) {
                terminal.tell("The job has ended. Line " + line.number() + " and those after it have no answer.");
                return false;
            }
            terminal.tell("weir: line " + line.number() + ": " + Failures.describe(requireNonNull(failed.getCause())));
            allTaken = false;
        }
        return true;
    }

    private static void print(String reply) {
        System.out.println(reply);
        if (System.out.checkError()) {
            throw new WeirException(
                    "Cannot write to standard output. The program that reads it has ended, or its disk is full.");
        }
    }

    private void sendLines() {
        try {
            long number = 1;
            for (byte[] line = readLine(System.in); line != null; line = readLine(System.in), number++) {
                if (line.length > MAX_LINE_BYTES || !Json.isBlank(line, 0, line.length)) {
                    lines.put(Optional.of(new Line(number, send(line))));
                }
            }
            readToEnd = true;
        } catch (IOException | InterruptedException failure) {
            terminal.tell("weir: Cannot read standard input: " + failure);
        }
    }

    private CompletableFuture<?> send(byte[] line) {
        try {
            if (line.length > MAX_LINE_BYTES) {
                throw new WeirException("It is longer than 1 MiB. Send one event a line.");
            }
            Object event = events.read(line, 0, line.length);
            return replies.isPresent() ? sender.ask(event) : sender.send(event);
        } catch (WeirException malformed) {
            return CompletableFuture.failedFuture(malformed);
        }
    }

    /** Null at the end. Of a line that is too long, only one byte beyond the limit is kept. */
    private static byte @Nullable [] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.size() == 0 ? null : line.toByteArray();
            } else if (line.size() <= MAX_LINE_BYTES) {
                line.write(next);
            }
        }
        return line.toByteArray();
    }
}
