package dev.weir.type;

import dev.weir.error.WeirException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a {@link DataType} without its Java classes. It is stored with every state, as the text that {@link
 * #toString()} gives: for instance {@code record{user: string, tags: list<string>}}. Types with equal schemas read each
 * other's bytes.
 */
public final class Schema implements Serializable {
    private final DataType<?> classFree;
    private final String text;

    private Schema(DataType<?> classFree) {
        this.classFree = classFree;
        this.text = SchemaWriter.write(classFree);
    }

    /**
     * Reads what {@link #toString()} wrote.
     *
     * @throws WeirException if the text is not a schema, or is nested more than 100 deep
     */
    public static Schema parse(String text) {
        return new Schema(SchemaParser.parse(text));
    }

    /** A type with this schema whose records and variants are {@link Row}s, enums names, and custom values bytes. */
    @SuppressWarnings("unchecked")
    public DataType<Object> toDataType() {
        return (DataType<Object>) classFree;
    }

    /** Says, a sentence for each, how this schema differs from a stored one. Empty exactly when they are equal. */
    public List<String> differences(Schema stored) {
        return SchemaComparison.differences(stored.classFree, classFree);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
