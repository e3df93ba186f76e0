package dev.weir.flow.row;

import static java.util.Objects.requireNonNull;

import dev.weir.type.Row;
import org.jspecify.annotations.Nullable;

/** A payload on its way into a stream. */
public sealed class Message extends MessageMeta permits ExtendedMessage {
    /** A {@link Row} if there is a schema, and else the object of a typed stream. */
    Object payload;

    @Nullable
    TableSchema schema;

    /** @param payload a {@link Payload}, or the object of a typed stream */
    public Message(String streamId, Object payload) {
        this(streamId, payload, 0, 0, 0);
    }

    Message(String streamId, Object payload, long eventTimestamp, long systemTimestamp, long number) {
        this(
                streamId,
                payload instanceof Payload raw ? raw.getRow() : requireNonNull(payload, "A message needs a payload."),
                payload instanceof Payload raw ? raw.getSchema() : null,
                eventTimestamp,
                systemTimestamp,
                number);
    }

    Message(
            String streamId,
            Object payload,
            @Nullable TableSchema schema,
            long eventTimestamp,
            long systemTimestamp,
            long number) {
        super(streamId, eventTimestamp, systemTimestamp, number);
        this.payload = payload;
        this.schema = schema;
    }

    public static Builder<?> builder() {
        return new PlainBuilder();
    }

    /** A {@link Payload}, or the object of a typed stream. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public final <T> T getPayload() {
        return (T) (schema == null ? payload : new Payload(schema, (Row) payload));
    }

    /** As {@link Payload#get(String, Class)}. A typed message has no columns. */
    public final <T> @Nullable T get(String column, Class<T> type) {
        return get(requireSchema().indexOf(column), type);
    }

    public final <T> @Nullable T get(int column, Class<T> type) {
        return Cells.read(requireSchema(), column, ((Row) payload).get(column), type);
    }

    private TableSchema requireSchema() {
        if (schema == null) {
            throw new UnsupportedOperationException(
                    "The stream '" + getStreamId() + "' is typed. Read the object that getPayload() returns.");
        }
        return schema;
    }

    @Override
    public final String toString() {
        return getStreamId() + " " + this.<Object>getPayload();
    }

    /** Collects a message's parts. It needs a stream and a payload. */
    @SuppressWarnings("unchecked")
    public abstract static class Builder<B extends Builder<B>> {
        private @Nullable String streamId;
        private @Nullable Object payload;
        private long eventTimestamp;
        private long systemTimestamp;

        Builder() {}

        public B setStreamId(String id) {
            streamId = id;
            return (B) this;
        }

        public B setPayload(Object value) {
            payload = value;
            return (B) this;
        }

        /** Without one, the message inherits that of the message or timer that it comes of. */
        public B setEventTimestamp(long seconds) {
            eventTimestamp = seconds;
            return (B) this;
        }

        public B setSystemTimestamp(long seconds) {
            systemTimestamp = seconds;
            return (B) this;
        }

        public Message build() {
            return new Message(
                    requireNonNull(streamId, "A message needs a stream id."),
                    requireNonNull(payload, "A message needs a payload."),
                    eventTimestamp,
                    systemTimestamp,
                    0);
        }
    }

    private static final class PlainBuilder extends Builder<PlainBuilder> {}
}
