package dev.weir.upgrade;

import dev.weir.error.PipelineException;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.Schema;
import java.io.Serializable;

/**
 * A function from an old type to a new one. It applies where the stored schema is that of {@code from} and the pipeline
 * declares {@code to}. It may see a value more than once, and must give the same result each time.
 */
public record Migration<A, B>(DataType<A> from, DataType<B> to, Mapper<? super A, ? extends B> function)
        implements Serializable {
    public Migration {
        if (from.schema().equals(to.schema())) {
            throw new PipelineException("A migration's old and new type both have the schema " + to.schema()
                    + ", so migrated state could not be told from old. Give a field a new name or type.");
        }
    }

    /** @param from a copy of the class as it was, under any name */
    public static <A, B> Migration<A, B> of(Class<A> from, Class<B> to, Mapper<? super A, ? extends B> function) {
        return of(DataType.of(from), DataType.of(to), function);
    }

    public static <A, B> Migration<A, B> of(DataType<A> from, DataType<B> to, Mapper<? super A, ? extends B> function) {
        return new Migration<>(from, to, function);
    }

    /** Migrates a record or a union without its old class, given the text of its {@link Schema}. */
    @SuppressWarnings("unchecked") // checked here
    public static <B> Migration<Row, B> fromRow(String schema, Class<B> to, Mapper<? super Row, ? extends B> function) {
        DataType<?> from = Schema.parse(schema).toDataType();
        if (!Row.class.equals(from.javaClass())) {
            throw new PipelineException(
                    "The schema " + schema + " is not that of a record or a union. Use Migration.of.");
        }
        return of((DataType<Row>) from, DataType.of(to), function);
    }
}
