package dev.weir.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.text.FieldType;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import java.util.List;
import java.util.Optional;

/** Reads the records of one type from CSV files, each of which has a header of its own. */
public final class CsvDecoder<T> {
    /** The header ends within so many bytes of a file's start. */
    public static final int MAX_HEAD_BYTES = HeaderSearch.MAX_BYTES;

    private final RecordType<T> type;
    private final CsvOptions options;
    private final HeaderSearch search;

    /** @throws PipelineException unless the type is a record */
    public CsvDecoder(DataType<T> type, CsvOptions options) {
        this.type = requireRecord(type);
        this.options = options;
        List<Field> fields = this.type.fields();
        this.search = new HeaderSearch(
                fields.stream().map(Field::name).toList(),
                fields.stream()
                        .filter(field -> !FieldType.of(field.type()).mayBeAbsent())
                        .map(Field::name)
                        .toList(),
                options);
    }

    /** @throws PipelineException unless rows can stand for the values of this type */
    public static <T> RecordType<T> requireRecord(DataType<T> type) {
        if (type instanceof RecordType<T> record && !record.fields().isEmpty()) {
            return record;
        }
        throw new PipelineException("A row of CSV is a record with a field for each column, and " + type.schema()
                + " is not. Use a record, or JSON Lines.");
    }

    /**
     * Looks for the header in a file's first bytes. Empty if that takes more of them, or if the file is blank.
     *
     * @param last whether the file ends at {@code to}
     * @throws WeirException if the file has no header that fits, in sentences that call the file "it"
     */
    public Optional<CsvBody<T>> begin(byte[] bytes, int from, int to, boolean last) {
        return search.find(bytes, from, to, last).map(header -> new CsvBody<>(type, header, options));
    }

    /** Reads a header and one row, as {@link CsvBody#text} gives them. Empty if the row is. */
    public Optional<T> parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new CsvDecoder<>(type, options.charset(UTF_8))
                .begin(bytes, 0, bytes.length, true)
                .flatMap(body -> body.parseOnlyRow(bytes));
    }
}
