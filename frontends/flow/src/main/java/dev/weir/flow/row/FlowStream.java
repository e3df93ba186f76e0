package dev.weir.flow.row;

import dev.weir.type.Row;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A stream's id and columns, and the class of its payloads: {@link Payload} unless the stream is typed. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class FlowStream<T> implements Serializable {
    private final String id;
    private final TableSchema schema;
    private final Class<T> payloadClass;
    private final transient @Nullable EntityMapper<T> mapper;

    FlowStream(String id, TableSchema schema, Class<T> payloadClass) {
        this.id = id.intern();
        this.schema = schema;
        this.payloadClass = payloadClass;
        this.mapper = payloadClass == Payload.class ? null : new EntityMapper<>(payloadClass, schema);
    }

    public String getStreamId() {
        return id;
    }

    public TableSchema getSchema() {
        return schema;
    }

    public Class<T> getPayloadClass() {
        return payloadClass;
    }

    /** This stream with the columns that a spec gives it, among which each field of a typed one must be. */
    public FlowStream<T> withSchema(TableSchema declared) {
        return new FlowStream<>(id, declared, payloadClass);
    }

    /**
     * @throws IllegalArgumentException if the message's payload does not fit this stream
     * @hidden
     */
    public Row rowOf(Message message) {
        if (message.schema != null) {
            return schema.rowOf(message.schema, (Row) message.payload);
        } else if (mapper == null || !payloadClass.isInstance(message.payload)) {
            throw new IllegalArgumentException("The stream '" + id + "' takes a " + payloadClass.getName() + ", not a "
                    + message.payload.getClass().getName() + ".");
        }
        return mapper.toRow(payloadClass.cast(message.payload));
    }

    /** What a message holds for a row: the row itself, or its object. */
    Object payloadOf(Object row) {
        return mapper == null ? row : mapper.fromRow((Row) row);
    }

    @Nullable
    TableSchema schemaIfRaw() {
        return mapper == null ? schema : null;
    }

    private Object readResolve() {
        return withSchema(schema);
    }

    @Override
    public String toString() {
        return id;
    }
}
