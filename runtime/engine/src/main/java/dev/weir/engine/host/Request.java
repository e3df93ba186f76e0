package dev.weir.engine.host;

import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import org.jspecify.annotations.Nullable;

/** One event from the application, and the future that waits for it. */
final class Request {
    /** What the pipeline made of an event. Retries under the same id share the first one's. */
    static final class Outcome {
        @Nullable
        Object reply;

        @Nullable
        RecordException failure;
    }

    final @Nullable String id;
    final Object event;
    final boolean wantsReply;
    final Promise<Object> future = new Promise<>();
    Outcome outcome = new Outcome();
    boolean isRetry;

    Request(@Nullable String id, Object event, boolean wantsReply) {
        this.id = id;
        this.event = event;
        this.wantsReply = wantsReply;
    }

    void answer(String input) {
        if (outcome.failure != null) {
            future.completeExceptionally(outcome.failure);
        } else if (wantsReply && outcome.reply == null) {
            future.completeExceptionally(new WeirException(
                    "The pipeline has processed the event sent to '" + input + "', but gave no reply."));
        } else {
            future.complete(wantsReply ? outcome.reply : null);
        }
    }
}
