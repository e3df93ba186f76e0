package dev.weir.sql;

import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** Writes plain values as JSON, in which no character can steer a terminal. */
final class JsonText implements AutoCloseable {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().rootValueSeparator("").build();

    private final CharArrayWriter text = new CharArrayWriter();
    private final JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text);

    static String of(Object value) {
        try (JsonText once = new JsonText()) {
            return once.next(value);
        }
    }

    /** An object a line. */
    static void print(Rows rows, Writer out) throws IOException {
        SerializedString[] names = rows.columns().stream()
                .map(column -> new SerializedString(column.name()))
                .toArray(SerializedString[]::new);
        try (JsonText lines = new JsonText()) {
            while (rows.next()) {
                lines.json.writeStartObject();
                for (int column = 0; column < names.length; column++) {
                    lines.json.writeName(names[column]);
                    lines.write(rows.get(column));
                }
                lines.json.writeEndObject();
                out.append(lines.take()).append('\n');
            }
        }
    }

    /** One of many values, which is cheaper than {@link #of} for each. */
    String next(Object value) {
        write(value);
        return take();
    }

    private String take() {
        json.flush();
        String written = text.toString();
        text.reset();
        // Those that JSON allows can occur only within strings, and are spelt out as its own escapes.
        return Printable.of(written);
    }

    /** Classes come before interfaces, which take much longer to rule out. */
    private void write(@Nullable Object value) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String || value instanceof Instant) {
            json.writeString(Values.text(value));
        } else if (value instanceof Long number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof BigDecimal
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            json.writeNumber(Values.text(value));
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((key, member) -> {
                json.writeName(Values.text(key));
                write(member);
            });
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            list.forEach(this::write);
            json.writeEndArray();
        } else {
            json.writeString(Values.text(value));
        }
    }

    @Override
    public void close() {
        json.close();
    }
}
