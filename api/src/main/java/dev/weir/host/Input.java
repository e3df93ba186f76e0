package dev.weir.host;

import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names a way into a pipeline. The pipeline reads it with {@code p.read(input)}, and the application sends to it through
 * {@code job.input(input)}.
 *
 * @param <I> the events
 * @param <R> the replies, which the pipeline gives with {@code replyTo(input)}; {@code Void} if there are none
 */
public final class Input<I, R> implements Serializable {
    private static final Duration DEFAULT_ID_LIFETIME = Duration.ofHours(24);

    private final String name;
    private final DataType<I> eventType;
    private final @Nullable DataType<R> replyType;
    private final Duration idLifetime;

    private Input(String name, DataType<I> eventType, @Nullable DataType<R> replyType, Duration idLifetime) {
        this.name = name;
        this.eventType = eventType;
        this.replyType = replyType;
        this.idLifetime = idLifetime;
    }

    public static <I> Input<I, Void> of(String name, Class<I> eventType) {
        return of(name, DataType.of(eventType));
    }

    public static <I> Input<I, Void> of(String name, DataType<I> eventType) {
        return new Input<>(name, eventType, null, DEFAULT_ID_LIFETIME);
    }

    public static <I, R> Input<I, R> of(String name, Class<I> eventType, Class<R> replyType) {
        return of(name, DataType.of(eventType), DataType.of(replyType));
    }

    public static <I, R> Input<I, R> of(String name, DataType<I> eventType, DataType<R> replyType) {
        return new Input<>(name, eventType, replyType, DEFAULT_ID_LIFETIME);
    }

    /** Sets for how long, by the wall clock, an event's id makes a retry harmless: by default 24 hours. */
    public Input<I, R> withIdLifetime(Duration lifetime) {
        if (lifetime.isNegative() || lifetime.isZero()) {
            throw new PipelineException(
                    "Input '" + name + "' must remember ids for some time, not for " + lifetime + ".");
        }
        return new Input<>(name, eventType, replyType, lifetime);
    }

    public String name() {
        return name;
    }

    public DataType<I> eventType() {
        return eventType;
    }

    public Optional<DataType<R>> replyType() {
        return Optional.ofNullable(replyType);
    }

    public Duration idLifetime() {
        return idLifetime;
    }
}
