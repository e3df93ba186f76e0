package dev.weir.json;

import org.jspecify.annotations.Nullable;

/** Reads and writes the JSON form of one type. */
abstract class Binding {
    /** Reads the value whose first token is current, and leaves its last token current. */
    abstract @Nullable Object read(JsonInput in);

    abstract void write(Object value, JsonOutput out);

    void writeNull(JsonOutput out) {
        out.generator.writeNull(); // moves to the place that the message names
        throw out.error("is null, but its type is not nullable. Give it a value, or mark it @Nullable");
    }
}
