package dev.weir.sql;

import dev.weir.store.Block;
import dev.weir.store.LiveRows;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import dev.weir.type.Schema;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes encoded records as Parquet, in the columns that SQL shows for a state's value. It serves {@code weir-parquet}.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class ParquetOutput {
    public static final int DECIMAL_DIGITS = DecimalShape.MAX_DIGITS;
    private static final String TABLE = "records";

    /** So many records, one after another in the stored format. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Encoded(int count, byte[] bytes) {}

    private ParquetOutput() {}

    /**
     * Replaces a file. While it works there is another beside it, whose name begins with {@code .weir-}.
     *
     * @param records asked more than once
     * @param decimalPlaces those of every decimal column; all values must fit
     */
    public static void write(Path file, Schema schema, Supplier<Stream<Encoded>> records, int decimalPlaces) {
        Table table = new Table(TABLE, Table.Kind.VALUE, DataType.BOOLEAN.schema(), Optional.empty(), schema, "value");
        try (StateTables tables = StateTables.of(List.of(table), name -> scan(table, records.get()))) {
            Frame keyed = tables.frame(TABLE);
            List<Field> fields = ((RecordType<?>) schema.toDataType()).fields();
            keyed.sql(select(keyed.columns(), fields, decimalPlaces)).overwrite(file, FileFormat.PARQUET);
        }
    }

    /** A table needs a key, so each row gets the key false, which the query drops. */
    private static Iterator<LiveRows> scan(Table table, Stream<Encoded> records) {
        return records.map(some -> LiveRows.of(
                        table,
                        new Block(
                                TABLE, Block.Op.PUT, some.count(), new byte[some.count()], new byte[0], some.bytes())))
                .iterator();
    }

    private static String select(List<Column> columns, List<Field> fields, int decimalPlaces) {
        String decimal = "DECIMAL(" + DECIMAL_DIGITS + ", " + decimalPlaces + ")";
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + TABLE);
        for (int index = 0; index < fields.size(); index++) {
            Column column = columns.get(index + 1);
            String type = SqlType.parse(column.type()).spell(scalar -> scalar.startsWith("DECIMAL") ? decimal : scalar);
            select.add("CAST(" + SqlNames.identifier(column.name()) + " AS " + type + ") AS "
                    + SqlNames.identifier(fields.get(index).name()));
        }
        return select.toString();
    }
}
