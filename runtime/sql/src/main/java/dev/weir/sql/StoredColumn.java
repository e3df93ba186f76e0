package dev.weir.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Skipper;
import dev.weir.type.DataType;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One SQL column of a stored table. Each method reads one value from each reader. */
final class StoredColumn {
    final String name;
    final Layout.Part part;
    final Shape shape;

    final DataType<?> type;
    private final Codec<?> codec;
    private final Skipper skipper;
    private final boolean isPlainInteger;

    StoredColumn(String name, Layout.Part part, DataType<?> type, Shape shape) {
        this.name = name;
        this.part = part;
        this.type = type;
        this.shape = shape;
        codec = Codec.of(type);
        skipper = Skipper.of(type);
        isPlainInteger = (type.equals(DataType.LONG) || type.equals(DataType.INT)) && !shape.adapts();
    }

    /** The type in which it crosses to DuckDB: a nested value goes as JSON. */
    String vectorType() {
        return shape.isNested() ? "VARCHAR" : shape.wireType();
    }

    void skip(ByteReader[] readers) {
        for (ByteReader in : readers) {
            skipper.skip(in);
        }
    }

    void observe(ByteReader[] readers) {
        for (ByteReader in : readers) {
            Object value = codec.read(in);
            if (value != null) {
                shape.observe(value);
            }
        }
    }

    void fill(DuckDBWritableVector vector, ByteReader[] readers) {
        if (isPlainInteger) {
            fillIntegers(vector, readers);
        } else if (type.equals(DataType.STRING)) {
            fillStoredText(vector, readers);
        } else if (vector.getType() == DuckDBColumnType.VARCHAR) {
            fillText(vector, readers);
        } else {
            fillBoxed(vector, readers);
        }
    }

    private static void fillIntegers(DuckDBWritableVector vector, ByteReader[] readers) {
        ByteBuffer cells = VectorMemory.of(vector, readers.length);
        for (int row = 0; row < readers.length; row++) {
            cells.putLong(row * Long.BYTES, readers[row].readSignedVarLong());
        }
    }

    private static void fillStoredText(DuckDBWritableVector vector, ByteReader[] readers) {
        byte[][] texts = new byte[readers.length][];
        for (int row = 0; row < texts.length; row++) {
            texts[row] = wellFormed(readers[row].readSizedBytes());
        }
        vector.setStringUtf8Batch(0, texts);
    }

    private void fillText(DuckDBWritableVector vector, ByteReader[] readers) {
        String[] texts = new String[readers.length];
        try (JsonText json = new JsonText()) {
            for (int row = 0; row < texts.length; row++) {
                Object wire = readWire(readers[row]);
                if (wire != null) {
                    texts[row] = shape.isNested() ? json.next(wire) : (String) wire;
                }
            }
        }
        vector.setStrings(0, texts);
    }

    private void fillBoxed(DuckDBWritableVector vector, ByteReader[] readers) {
        for (int row = 0; row < readers.length; row++) {
            Object wire = readWire(readers[row]);
            if (wire == null) {
                vector.setNull(row);
            } else if (wire instanceof Long number) {
                vector.setLong(row, number);
            } else if (wire instanceof Double number) {
                vector.setDouble(row, number);
            } else {
                vector.setBoolean(row, (Boolean) wire);
            }
        }
    }

    private @Nullable Object readWire(ByteReader in) {
        Object value = codec.read(in);
        return value == null ? null : shape.toWire(value);
    }

    /** Stored text is UTF-8, except that it may hold half a surrogate pair. Those begin with the byte 0xED. */
    private static byte[] wellFormed(byte[] stored) {
        for (byte each : stored) {
            if (each == (byte) 0xED) {
                ByteWriter sized = new ByteWriter(stored.length + Integer.BYTES);
                sized.writeSizedBytes(stored);
                return new ByteReader(sized.toByteArray()).readString().getBytes(UTF_8);
            }
        }
        return stored;
    }
}
