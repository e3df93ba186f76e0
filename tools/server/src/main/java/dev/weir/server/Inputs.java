package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Job;
import dev.weir.error.JobEndedException;
import dev.weir.error.ParameterException;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.json.Json;
import dev.weir.json.RawJson;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Sends the events of a request to one of the job's inputs, and answers once they are durable. */
final class Inputs {
    /** An input as it is listed, with the schemas of its events and replies. */
    record Listed(String name, String event, Optional<String> reply) {}

    /** Events and lines are counted from 1. They differ after a blank line, or an event of several lines. */
    record Failure(int event, int line, String detail) {}

    /** A {@link Problem.Document} that also says what became of each event. */
    record Failed(String title, int status, String detail, List<Failure> failures, List<RawJson> replies) {}

    private record Door(Sender<Object, Object> sender, EventReader events, Optional<Json<Object>> replies) {}

    private final Job job;
    private final Ration waiting;
    private final Ration uploads;
    private final Map<String, Door> doors = new LinkedHashMap<>();

    @SuppressWarnings("unchecked") // a reply is of the type that its input declares
    Inputs(Job job, Ration waiting, Ration uploads) {
        this.job = job;
        this.waiting = waiting;
        this.uploads = uploads;
        for (Input<?, ?> input : job.inputs()) {
            doors.put(
                    input.name(),
                    new Door(
                            job.input(input.name()),
                            new EventReader(input.eventType()),
                            input.replyType().map(type -> Json.of((DataType<Object>) type))));
        }
    }

    void list(Exchange exchange) {
        List<Listed> inputs = job.inputs().stream()
                .map(input -> new Listed(
                        input.name(),
                        input.eventType().schema().toString(),
                        input.replyType().map(type -> type.schema().toString())))
                .toList();
        exchange.answer(
                Exchange.JSON,
                Json.of(DataType.listOf(DataType.of(Listed.class))).writeBytes(inputs));
    }

    void post(Exchange exchange) {
        Door door = doors.get(exchange.pathValue(0));
        if (door == null) {
            throw Problem.notAmong("input", exchange.pathValue(0), doors.keySet());
        }
        Upload.read(exchange, uploads, body -> {
            List<EventReader.Event> events = door.events().read(body);
            List<Integer> lines = events.stream().map(EventReader.Event::line).toList();
            waiting.draw(exchange, 1);
            List<CompletableFuture<Optional<Object>>> outcomes = offer(
                    door,
                    exchange.header("Idempotency-Key").orElse(null),
                    events.stream().map(EventReader.Event::value).toList());
            CompletableFuture<?> all = CompletableFuture.allOf(outcomes.toArray(CompletableFuture<?>[]::new));
            exchange.after(all.handle((done, failure) -> outcomes), settled -> answer(exchange, door, lines, settled));
        });
    }

    private static List<CompletableFuture<Optional<Object>>> offer(
            Door door, @Nullable String id, List<Object> events) {
        try {
            return door.sender()
                    .offerAll(id, events)
                    .orElseThrow(() -> Ration.overload("The input is full of events that wait for the job."));
        } catch (JobEndedException ended) {
            throw ended;
        } catch (WeirException invalid) {
            throw Problem.badRequest("No event was taken. " + invalid.getMessage());
        }
    }

    private static void answer(
            Exchange exchange, Door door, List<Integer> lines, List<CompletableFuture<Optional<Object>>> outcomes) {
        List<String> replies = new ArrayList<>();
        List<Failure> failures = new ArrayList<>();
        for (CompletableFuture<Optional<Object>> outcome : outcomes) {
            try {
                replies.add(outcome.join()
                        .map(reply -> door.replies().orElseThrow().write(reply))
                        .orElse("null"));
            } catch (CompletionException failed) {
                if (failed.getCause() instanceof ParameterException reusedId) {
                    throw new Problem(HttpStatus.CONFLICT_409, RecordException.describe(reusedId));
                }
                if (!(failed.getCause() instanceof RecordException refusal)) {
                    throw failed;
                }
                int index = replies.size();
                replies.add("null");
                failures.add(new Failure(index + 1, lines.get(index), RecordException.describe(refusal)));
            }
        }
        if (!failures.isEmpty()) {
            answerFailures(exchange, failures, replies);
        } else if (door.replies().isEmpty()) {
            exchange.answerNothing();
        } else {
            exchange.answer(
                    replies.size() == 1 ? Exchange.JSON : Exchange.JSON_LINES,
                    (String.join("\n", replies) + "\n").getBytes(UTF_8));
        }
    }

    private static void answerFailures(Exchange exchange, List<Failure> failures, List<String> replies) {
        int status = HttpStatus.UNPROCESSABLE_ENTITY_422;
        String detail = replies.size() == 1
                ? failures.get(0).detail()
                : failures.size() + " of " + replies.size()
                        + " events failed, and are listed in failures. Of each, only the failing step's call was undone."
                        + " All other events have taken effect, so send only mended ones, under a new key.";
        Failed failed = new Failed(
                HttpStatus.getMessage(status),
                status,
                detail,
                failures,
                replies.stream().map(RawJson::parse).toList());
        exchange.answer(status, Problem.TYPE, Json.of(Failed.class).writeBytes(failed));
    }
}
