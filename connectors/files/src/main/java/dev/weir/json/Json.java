package dev.weir.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.error.WeirException;
import dev.weir.text.Utf8;
import dev.weir.type.DataType;

/**
 * Reads and writes the values of one type as JSON. An instance is safe to share among threads, and a call is cheap
 * enough to make for each message.
 *
 * <p>A record is an object. A variant of a sealed interface adds its name in the field {@code type}, or {@code _type}
 * if a variant has a field of that name. Decimals are exact numbers, times are ISO 8601 strings, bytes are Base64, and
 * the floats that JSON lacks are {@code "NaN"}, {@code "Infinity"} and {@code "-Infinity"}.
 *
 * <p>Reading ignores unknown fields, takes a number in quotes for a number, and a number's text for a string. Otherwise
 * it is strict: nothing is rounded or defaulted, and only nullable and optional fields may be null or missing.
 */
public final class Json<T> {
    private final Binding binding;

    private Json(Binding binding) {
        this.binding = binding;
    }

    public static <T> Json<T> of(DataType<T> type) {
        return new Json<>(Bindings.of(type));
    }

    public static <T> Json<T> of(Class<T> javaClass) {
        return of(DataType.of(javaClass));
    }

    /** Whether these bytes hold no JSON value: nothing but white space, after a byte-order mark if there is one. */
    public static boolean isBlank(byte[] bytes, int offset, int length) {
        int end = offset + length;
        return JsonInput.skipSpace(bytes, offset + Utf8.markLength(bytes, offset, length), end) == end;
    }

    /**
     * Reads UTF-8 that holds exactly one value.
     *
     * @throws WeirException if it does not, naming the field and its value, or the column
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // null only where the type is nullable
    public T read(byte[] bytes, int offset, int length) {
        int mark = Utf8.markLength(bytes, offset, length);
        Utf8.check(bytes, offset + mark, length - mark);
        return (T) JsonInput.read(binding, bytes, offset + mark, length - mark);
    }

    public T read(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return read(bytes, 0, bytes.length);
    }

    /**
     * Writes one line of UTF-8, without a line end.
     *
     * @throws WeirException if the value does not fit the type, as when a required field is null
     */
    public byte[] writeBytes(T value) {
        return JsonOutput.write(binding, value);
    }

    public String write(T value) {
        return new String(writeBytes(value), UTF_8);
    }
}
