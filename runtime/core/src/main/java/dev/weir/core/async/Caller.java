package dev.weir.core.async;

import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.error.WeirException;
import dev.weir.function.Mapper;
import dev.weir.stream.AsyncOptions;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the tries for each request, within the step's limits, until it has a result or its last failure. */
final class Caller {
    private final Mapper<Object, ? extends CompletionStage<?>> function;
    private final AsyncOptions options;
    private final RateLimit rate;
    private final Runnable wakeUp;
    private final Consumer<Request> settled;

    private final ArrayDeque<Request> untried = new ArrayDeque<>();

    /** All have the same time-out, so the oldest has the first deadline. */
    private final Set<Try> unanswered = new LinkedHashSet<>();

    /** These keep their place among the concurrent calls, so that a failing service gets fewer calls and not more. */
    private final Queue<Request> backingOff =
            new PriorityQueue<>(Comparator.comparingLong(request -> request.retryAtMillis));

    /** The only part that other threads touch. */
    private final Queue<Try.Answer> answers = new ConcurrentLinkedQueue<>();

    Caller(AsyncStep step, Runnable wakeUp, Consumer<Request> settled) {
        this.function = step.function();
        this.options = step.options();
        this.rate = new RateLimit(options.rate());
        this.wakeUp = wakeUp;
        this.settled = settled;
    }

    void add(Request request) {
        untried.add(request);
    }

    /** Takes the answers that have come, and then gives up on the tries that are overdue. */
    void collect(long nowMillis) {
        for (Try.Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            if (unanswered.remove(answer.to())) {
                take(answer, nowMillis);
            }
        }
        while (firstDeadline() <= nowMillis) {
            Try overdue = unanswered.iterator().next();
            unanswered.remove(overdue);
            overdue.cancel();
            String message =
                    "The call got no answer within " + options.timeout().toMillis() + " ms.";
            retryOrFail(overdue.request, new TimeoutException(message), nowMillis);
        }
    }

    /** Removes and returns the request whose try may begin now, if there is one. */
    @Nullable
    Request nextToTry(long nowMillis) {
        if (nextTryAt() > nowMillis) {
            return null;
        }
        return firstRetry() <= nowMillis ? backingOff.remove() : untried.removeFirst();
    }

    void begin(Request request, long nowMillis) {
        rate.take(nowMillis);
        request.tries++;
        unanswered.add(
                Try.begin(function, request, nowMillis + options.timeout().toMillis(), this::hear));
    }

    /** When there is next something to do, unless an answer comes first. */
    long resumeAtMillis() {
        return answers.isEmpty() ? Math.min(firstDeadline(), nextTryAt()) : Workload.NOW;
    }

    void cancelAll() {
        unanswered.forEach(Try::cancel);
    }

    private void hear(Try.Answer answer) {
        answers.add(answer);
        wakeUp.run();
    }

    private void take(Try.Answer answer, long nowMillis) {
        Request request = answer.to().request;
        if (answer.failure() != null) {
            retryOrFail(request, answer.failure(), nowMillis);
        } else if (answer.result() == null) {
            fail(
                    request,
                    new WeirException("The call's result is null, which a stream cannot hold. Return an Optional."));
        } else {
            request.result = answer.result();
            settled.accept(request);
        }
    }

    private void retryOrFail(Request request, Throwable failure, long nowMillis) {
        AsyncOptions.Retries retries = options.retries();
        boolean again;
        try {
            again = request.tries <= retries.count()
                    && failure instanceof Exception exception
                    && retries.condition().test(exception);
        } catch (Exception conditionFailure) {
            fail(request, conditionFailure);
            return;
        }
        if (again) {
            double doubled = Math.scalb((double) retries.firstPause().toMillis(), request.tries - 1);
            request.retryAtMillis =
                    nowMillis + Math.min((long) doubled, retries.longestPause().toMillis());
            backingOff.add(request);
        } else {
            fail(request, failure);
        }
    }

    private void fail(Request request, Throwable failure) {
        request.failure = failure;
        settled.accept(request);
    }

    private long nextTryAt() {
        boolean hasRoom = unanswered.size() + backingOff.size() < options.concurrency();
        return Math.max(rate.opensAtMillis(), hasRoom && !untried.isEmpty() ? Workload.NOW : firstRetry());
    }

    private long firstRetry() {
        return backingOff.isEmpty() ? Time.END : backingOff.element().retryAtMillis;
    }

    private long firstDeadline() {
        return unanswered.isEmpty() ? Time.END : unanswered.iterator().next().deadlineMillis;
    }
}
