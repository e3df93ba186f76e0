package dev.weir.companion.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.weir.companion.protocol.Column;
import dev.weir.companion.protocol.Table;
import dev.weir.flow.row.Cells;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.FlowStream;
import dev.weir.flow.row.TableSchema;
import dev.weir.type.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as columns. */
final class Tables {
    private Tables() {}

    /** A table for each stream, of those among {@code count} entries that belong to it. */
    static List<Table> writeByStream(
            List<FlowStream<?>> streams, int count, IntUnaryOperator streamOf, IntFunction<Row> rowOf) {
        List<Table> tables = new ArrayList<>();
        for (int stream = 0; stream < streams.size(); stream++) {
            List<Row> rows = new ArrayList<>(count);
            for (int entry = 0; entry < count; entry++) {
                if (streamOf.applyAsInt(entry) == stream) {
                    rows.add(rowOf.apply(entry));
                }
            }
            tables.add(write(streams.get(stream).getSchema(), rows));
        }
        return tables;
    }

    static List<Iterator<Row>> readByStream(List<FlowStream<?>> streams, List<Table> tables) {
        return IntStream.range(0, streams.size())
                .mapToObj(stream -> read(streams.get(stream).getSchema(), tables.get(stream))
                        .iterator())
                .toList();
    }

    static Table write(TableSchema schema, List<Row> rows) {
        Table.Builder table = Table.newBuilder().setSize(rows.size());
        for (int index = 0; index < schema.getColumnsCount(); index++) {
            ColumnType type = schema.getColumnType(index);
            Column.Builder column = Column.newBuilder();
            for (int row = 0; row < rows.size(); row++) {
                Object cell = rows.get(row).get(index);
                if (cell == null) {
                    column.addNulls(row);
                } else {
                    add(column, type, cell);
                }
            }
            table.addColumns(column);
        }
        return table.build();
    }

    private static void add(Column.Builder column, ColumnType type, Object cell) {
        switch (type) {
            case INT64 -> column.addInt64S((Long) cell);
            case UINT64 -> column.addUint64S((Long) cell);
            case DOUBLE -> column.addDoubles((Double) cell);
            case BOOLEAN -> column.addBooleans((Boolean) cell);
            case STRING, ANY -> column.addStrings(UnsafeByteOperations.unsafeWrap(Cells.bytesOf((String) cell)));
        }
    }

    static List<Row> read(TableSchema schema, Table table) {
        int width = schema.getColumnsCount();
        int[] nullsSeen = new int[width];
        @Nullable Object[] cells = new Object[width];
        List<Row> rows = new ArrayList<>(table.getSize());
        for (int row = 0; row < table.getSize(); row++) {
            for (int index = 0; index < width; index++) {
                Column column = table.getColumns(index);
                int nulls = nullsSeen[index];
                if (nulls < column.getNullsCount() && column.getNulls(nulls) == row) {
                    cells[index] = null;
                    nullsSeen[index]++;
                } else {
                    cells[index] = get(column, schema.getColumnType(index), row - nulls);
                }
            }
            rows.add(schema.rowType().create(cells));
        }
        return rows;
    }

    private static Object get(Column column, ColumnType type, int place) {
        return switch (type) {
            case INT64 -> column.getInt64S(place);
            case UINT64 -> column.getUint64S(place);
            case DOUBLE -> column.getDoubles(place);
            case BOOLEAN -> column.getBooleans(place);
            case STRING, ANY -> text(column.getStrings(place));
        };
    }

    private static String text(ByteString bytes) {
        return bytes.isValidUtf8() ? bytes.toStringUtf8() : Cells.stringOf(bytes.toByteArray());
    }
}
