package dev.weir.jdbc;

import dev.weir.json.Json;
import dev.weir.text.Spelling;
import dev.weir.text.Unsigned;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.ScalarType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.function.Function;

/** How the values of one type are written as text that both databases take, and read from the text that they give. */
record Notation(Function<Object, String> writer, Function<String, Object> reader) {
    private static final HexFormat HEX = HexFormat.of();

    @SuppressWarnings("unchecked")
    static Notation of(DataType<?> type) {
        if (type instanceof EnumType<?> names) {
            return new Notation(value -> names.names().get(names.indexOf(value)), spelt(type));
        }
        if (!(type instanceof ScalarType<?> scalar)) {
            Json<Object> json = Json.of((DataType<Object>) type);
            return new Notation(json::write, json::read);
        }
        return switch (scalar.kind()) {
            case BOOLEAN -> new Notation(value -> (Boolean) value ? "1" : "0", Notation::booleanOf);
            case BYTES -> new Notation(value -> HEX.formatHex((byte[]) value), HEX::parseHex);
            case DECIMAL -> new Notation(value -> ((BigDecimal) value).toPlainString(), BigDecimal::new);
            case UINT64 ->
                new Notation(
                        bits -> Long.toUnsignedString((Long) bits),
                        text -> Unsigned.bitsOf(new BigDecimal(text).toBigIntegerExact()));
            default -> new Notation(Object::toString, readerOf(scalar));
        };
    }

    private static Function<String, Object> readerOf(ScalarType<?> type) {
        return switch (type.kind()) {
            // A whole number may come from a decimal column, as 5.00.
            case BYTE -> text -> new BigDecimal(text).byteValueExact();
            case SHORT -> text -> new BigDecimal(text).shortValueExact();
            case INT -> text -> new BigDecimal(text).intValueExact();
            case LONG -> text -> new BigDecimal(text).longValueExact();
            case FLOAT -> Float::valueOf;
            case DOUBLE -> Double::valueOf;
            default -> spelt(type);
        };
    }

    private static Function<String, Object> spelt(DataType<?> type) {
        Spelling spelling = Spelling.of(type).orElseThrow();
        return text -> {
            Object value = spelling.parse(text);
            if (value == null) {
                throw new IllegalArgumentException("not " + spelling.description());
            }
            return value;
        };
    }

    private static Boolean booleanOf(String text) {
        return switch (text) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw new IllegalArgumentException("neither true nor false");
        };
    }
}
