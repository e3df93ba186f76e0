package dev.weir.spec.connect;

import static java.util.Objects.requireNonNull;

import dev.weir.core.build.Wiring;
import dev.weir.spec.read.Value;
import dev.weir.stream.EventStream;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;

/** Records as plain text, for a type that is a string or has one field that is. */
final class Lines {
    static final String TEXT = "text";
    static final String JSON = "json";

    private static final String STEP = "map (format " + TEXT + ")";

    private Lines() {}

    /** The format that the settings name, or else text for strings and JSON for all else. */
    static String formatOf(Value settings, DataType<?> type) {
        return formatOf(settings, type, JSON);
    }

    static String formatOf(Value settings, DataType<?> type, String forRecords) {
        return settings.find("format").map(Value::text).orElse(type.equals(DataType.STRING) ? TEXT : forRecords);
    }

    @SuppressWarnings("unchecked")
    static <T> EventStream<T> toRecords(EventStream<String> lines, Value settings, DataType<T> type) {
        if (type.equals(DataType.STRING)) {
            return (EventStream<T>) lines;
        }
        RecordType<T> record = wrapper(settings, type);
        return Wiring.named(STEP, lines.<T>map(line -> record.create(new Object[] {line})))
                .as(type);
    }

    @SuppressWarnings("unchecked")
    static <T> EventStream<String> fromRecords(EventStream<T> records, Value settings, DataType<T> type) {
        if (type.equals(DataType.STRING)) {
            return (EventStream<String>) records;
        }
        RecordType<T> record = wrapper(settings, type);
        return Wiring.named(STEP, records.map(value ->
                (String) requireNonNull(record.fields().get(0).get(value), "A line cannot be null.")));
    }

    private static <T> RecordType<T> wrapper(Value settings, DataType<T> type) {
        if (type instanceof RecordType<T> record
                && record.fields().size() == 1
                && DataType.nullable(record.fields().get(0).type()).equals(DataType.nullable(DataType.STRING))) {
            return record;
        }
        throw settings.get("format")
                .error("The format text suits a string, or a record whose one field is a string."
                        + " These records are " + type.schema() + ", so use json.");
    }
}
