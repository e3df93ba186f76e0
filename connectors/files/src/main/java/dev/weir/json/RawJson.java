package dev.weir.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.type.CustomCodec;
import dev.weir.type.Encoded;
import org.jspecify.annotations.Nullable;

/**
 * Any JSON value, kept as its text: for a field that is only passed on, such as an id that may be a number or a string.
 * It is written as it was read, except that line breaks become spaces. Two are equal if their texts are.
 */
@Encoded(name = "json", codec = RawJson.Codec.class)
public final class RawJson {
    private final String text;

    /** Takes text that is known to be one JSON value, on one line. */
    RawJson(String text) {
        this.text = text;
    }

    /** @throws dev.weir.error.WeirException if the text is not exactly one JSON value */
    public static RawJson parse(String text) {
        return Json.of(RawJson.class).read(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RawJson that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The JSON text, so a string is in quotes. */
    @Override
    public String toString() {
        return text;
    }

    static final class Codec implements CustomCodec<RawJson> {
        @Override
        public byte[] toBytes(RawJson value) {
            return value.text.getBytes(UTF_8);
        }

        @Override
        public RawJson fromBytes(byte[] bytes) {
            return new RawJson(new String(bytes, UTF_8));
        }
    }
}
