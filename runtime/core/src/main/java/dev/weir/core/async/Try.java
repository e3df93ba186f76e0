package dev.weir.core.async;

import static java.util.Objects.requireNonNull;

import dev.weir.core.steps.Steps;
import dev.weir.function.Mapper;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of the user's function. */
final class Try {
    final Request request;
    final long deadlineMillis;
    private final CompletionStage<?> stage;

    private Try(Request request, long deadlineMillis, CompletionStage<?> stage) {
        this.request = request;
        this.deadlineMillis = deadlineMillis;
        this.stage = stage;
    }

    /** How a try ended. */
    record Answer(Try to, @Nullable Object result, @Nullable Throwable failure) {}

    /** Calls the function. The listener is told the answer on any thread, even if the function throws. */
    static Try begin(
            Mapper<Object, ? extends CompletionStage<?>> function,
            Request request,
            long deadlineMillis,
            Consumer<Answer> listener) {
        CompletionStage<?> stage;
        try {
            stage = Steps.present(function.apply(request.value), "result");
        } catch (Exception failure) {
            stage = CompletableFuture.failedFuture(failure);
        }
        Try begun = new Try(request, deadlineMillis, stage);
        stage.whenComplete((result, failure) -> listener.accept(new Answer(begun, result, unwrapped(failure))));
        return begun;
    }

    private static @Nullable Throwable unwrapped(@Nullable Throwable failure) {
        boolean wraps = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wraps && requireNonNull(failure).getCause() != null ? unwrapped(failure.getCause()) : failure;
    }

    void cancel() {
        try {
            stage.toCompletableFuture().cancel(true);
        } catch (UnsupportedOperationException notCancellable) {
            // A stage need not offer this. Its answer is ignored all the same.
        }
    }
}
