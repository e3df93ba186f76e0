package dev.weir.flow.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weir.yson.YTreeNode;
import dev.weir.yson.Yson;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the cells of a row and the values that users read and write.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
public final class Cells {
    /** A byte that is not part of UTF-8 text is kept in a string as this lone surrogate plus its value. */
    private static final char ESCAPE = '\udc00';

    private Cells() {}

    @SuppressWarnings("unchecked")
    static <T> @Nullable T read(TableSchema schema, int index, @Nullable Object cell, Class<T> wanted) {
        if (cell == null
                || (cell.getClass() == wanted
                        && (wanted != String.class || schema.getColumnType(index) != ColumnType.ANY))) {
            return (T) cell;
        }
        Object value = converted(schema.getColumnType(index), cell, YsonMapper.boxed(wanted));
        if (value == null) {
            throw new IllegalArgumentException("The column "
                    + schema.getColumns().get(index) + " cannot be read as " + wanted.getSimpleName() + ".");
        }
        return (T) value;
    }

    private static @Nullable Object converted(ColumnType type, Object cell, Class<?> wanted) {
        if (type == ColumnType.ANY) {
            return fromAny(Yson.parse((String) cell), (String) cell, wanted);
        } else if (wanted.isInstance(cell)) {
            return cell;
        } else if (cell instanceof String text) {
            return fromBytes(bytesOf(text), wanted);
        } else if (cell instanceof Long number && wanted == Integer.class) {
            return Math.toIntExact(type == ColumnType.UINT64 && number < 0 ? Long.MAX_VALUE : number);
        }
        return null;
    }

    private static Object fromAny(YTreeNode node, String text, Class<?> wanted) {
        if (wanted == String.class && !node.isStringNode()) {
            return text;
        }
        return wanted == byte[].class && !node.isStringNode()
                ? text.getBytes(UTF_8)
                : requireNonNull(YsonMapper.fromNode(node, wanted));
    }

    private static @Nullable Object fromBytes(byte[] bytes, Class<?> wanted) {
        if (wanted == byte[].class) {
            return bytes;
        }
        return Protobufs.isMessage(wanted)
                ? Protobufs.decode(wanted, bytes)
                : YsonMapper.fromNode(Yson.parse(bytes), wanted);
    }

    static @Nullable Object write(TableSchema schema, int index, @Nullable Object value) {
        ColumnType type = schema.getColumnType(index);
        if (value == null
                || (value instanceof String && type == ColumnType.STRING)
                || (value instanceof Long && (type == ColumnType.INT64 || type == ColumnType.UINT64))) {
            return value;
        }
        if (type == ColumnType.ANY) {
            YTreeNode node = YsonMapper.toNode(value);
            return node.isEntityNode() ? null : Yson.toText(node);
        }
        Object cell = cellOf(type, value);
        if (cell == null) {
            throw new IllegalArgumentException(
                    "The column " + schema.getColumns().get(index) + " cannot hold the "
                            + value.getClass().getSimpleName() + " " + value + ".");
        }
        return cell;
    }

    private static @Nullable Object cellOf(ColumnType type, Object value) {
        return switch (type) {
            case INT64 -> bitsOf(value) > 0 ? (Object) ((Number) value).longValue() : null;
            case UINT64 ->
                bitsOf(value) > 0 ? (Object) (((Number) value).longValue() & ((1L << bitsOf(value)) - 1)) : null;
            case DOUBLE ->
                value instanceof Double || value instanceof Float ? (Object) ((Number) value).doubleValue() : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            default -> textOf(value);
        };
    }

    /** The width of a whole number that is narrower than a long, or 0. */
    private static int bitsOf(Object value) {
        return value instanceof Integer
                ? Integer.SIZE
                : value instanceof Short ? Short.SIZE : value instanceof Byte ? Byte.SIZE : 0;
    }

    private static String textOf(Object value) {
        if (value instanceof byte[] bytes) {
            return stringOf(bytes);
        }
        return Protobufs.isMessage(value.getClass())
                ? stringOf(Protobufs.encode(value))
                : Yson.toText(YsonMapper.toNode(value));
    }

    /** A string column holds any bytes, and gives the same ones back. */
    public static String stringOf(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        if (Arrays.equals(text.getBytes(UTF_8), bytes)) {
            return text;
        }
        StringBuilder escaped = new StringBuilder(bytes.length);
        for (byte next : bytes) {
            escaped.append((char) (next < 0 ? ESCAPE + Byte.toUnsignedInt(next) : next));
        }
        return escaped.toString();
    }

    /** The bytes that the cell of a string column stands for. */
    public static byte[] bytesOf(String text) {
        if (!isEscaped(text)) {
            return text.getBytes(UTF_8);
        }
        byte[] bytes = new byte[text.length()];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) text.charAt(index);
        }
        return bytes;
    }

    private static boolean isEscaped(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > Byte.MAX_VALUE) {
                return (text.charAt(index) & 0xff00) == ESCAPE;
            }
        }
        return false;
    }
}
