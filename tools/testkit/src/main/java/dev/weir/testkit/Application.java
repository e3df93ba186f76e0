package dev.weir.testkit;

import dev.weir.engine.host.Desk;
import dev.weir.error.JobEndedException;
import dev.weir.error.RecordException;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Plays a careful application, which outlives the job's runs. It gives each event an id, sends again what a crash has left
 * unanswered, and reads the watched keys whenever it has sent or heard something.
 */
@SuppressWarnings("FutureReturnValueIgnored") // every outcome goes to the history, or is lost with its run
final class Application {
    record Watch(String state, Object key) {}

    private record Event(String input, String id, Object value) {}

    private final List<Watch> watches;
    private final List<Answer> history = new ArrayList<>();
    private final Set<Event> unanswered = new LinkedHashSet<>();
    private final ArrayDeque<Event> unsent = new ArrayDeque<>();
    private long numbered;

    /** Null while nothing that the job says would arrive. */
    private @Nullable Desk desk;

    Application(List<Watch> watches) {
        this.watches = watches;
    }

    List<Answer> history() {
        return List.copyOf(history);
    }

    void connect(Desk newDesk) {
        desk = newDesk;
        List<Event> lost = new ArrayList<>(unanswered);
        Collections.reverse(lost);
        lost.forEach(unsent::addFirst);
        unanswered.clear();
        act();
    }

    void disconnect() {
        desk = null;
    }

    void send(String input, List<Object> events) {
        events.forEach(event -> unsent.add(new Event(input, "test-" + ++numbered, event)));
        act();
    }

    private void act() {
        Desk current = desk;
        if (current != null) {
            // With one thread for everything, a call that waited for room would wait for ever.
            while (!unsent.isEmpty() && unanswered.size() < Sender.MAX_UNANSWERED) {
                submit(current, unsent.remove());
            }
            watches.forEach(watch -> read(current, watch));
        }
    }

    private void submit(Desk to, Event event) {
        unanswered.add(event);
        Sender<Object, Object> sender = to.input(event.input());
        CompletableFuture<?> outcome = givesReplies(to, event.input())
                ? sender.ask(event.id(), event.value())
                : sender.send(event.id(), event.value());
        outcome.whenComplete((reply, failure) -> {
            if (to.equals(desk) && !(failure instanceof JobEndedException)) {
                unanswered.remove(event);
                history.add(
                        failure instanceof RecordException thrown
                                ? new Answer.Failed(event.input(), event.value(), thrown)
                                : new Answer.Acknowledged(event.input(), event.value(), Optional.ofNullable(reply)));
                act();
            }
        });
    }

    private void read(Desk from, Watch watch) {
        List<Answer> before = history();
        from.state(watch.state()).getAsync(watch.key()).thenAccept(value -> {
            if (from.equals(desk)) {
                history.add(new Answer.Read(watch.state(), watch.key(), value, before));
            }
        });
    }

    private static boolean givesReplies(Desk desk, String name) {
        return desk.inputs().stream()
                .filter(input -> input.name().equals(name))
                .map(Input::replyType)
                .anyMatch(Optional::isPresent);
    }
}
