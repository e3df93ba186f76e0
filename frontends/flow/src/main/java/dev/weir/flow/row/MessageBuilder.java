package dev.weir.flow.row;

import dev.weir.type.Row;
import org.jspecify.annotations.Nullable;

/** Fills in a message for one stream, column by column. */
public final class MessageBuilder extends Draft {
    private final String streamId;
    private long eventTimestamp;
    private long systemTimestamp;

    public MessageBuilder(String streamId, TableSchema schema) {
        super(schema);
        this.streamId = streamId;
    }

    /** As {@link PayloadBuilder#set(String, Object)}. */
    public MessageBuilder set(String column, @Nullable Object value) {
        put(schema.indexOf(column), value);
        return this;
    }

    /** Without one, the message inherits that of the message or timer that it comes of. */
    public MessageBuilder setEventTimestamp(long seconds) {
        eventTimestamp = seconds;
        return this;
    }

    public MessageBuilder setSystemTimestamp(long seconds) {
        systemTimestamp = seconds;
        return this;
    }

    /** Returns the message, and starts again from nulls. */
    public Message finish() {
        Row row = take(); // before the message is allocated, or the JIT must keep the row
        Message message = new Message(streamId, row, schema, eventTimestamp, systemTimestamp, 0);
        eventTimestamp = 0;
        systemTimestamp = 0;
        return message;
    }
}
