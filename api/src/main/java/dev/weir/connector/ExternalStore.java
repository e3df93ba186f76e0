package dev.weir.connector;

import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;

/** A database that holds {@link ExternalTable}s. Equal stores are the same database. */
public interface ExternalStore extends Serializable {
    /** A table with the types of the state that lives in it. */
    record Binding(ExternalTable table, DataType<?> keyType, DataType<?> valueType) implements Serializable {}

    /**
     * The sink that applies what {@link TableAccess#change} describes. It writes each delivery in one transaction,
     * whichever tables that touches, and refuses a change to a row that is no longer as it was last seen.
     */
    Sink<byte[]> sink(List<Binding> states);
}
