package dev.weir.type;

import dev.weir.error.WeirException;
import java.util.ArrayList;
import java.util.List;

/** Reads the text of a {@link Schema} into a type that needs none of the user's classes. */
final class SchemaParser {
    private static final int MAX_DEPTH = 100;
    private static final int EXCERPT_CHARS = 40;

    private final String text;
    private int position;
    private int depth;

    private SchemaParser(String text) {
        this.text = text;
    }

    static DataType<?> parse(String text) {
        SchemaParser parser = new SchemaParser(text);
        DataType<?> type = parser.type();
        parser.skipSpace();
        if (parser.position < text.length()) {
            throw parser.expected("the end");
        }
        return type;
    }

    private DataType<?> type() {
        if (++depth > MAX_DEPTH) {
            throw new WeirException("The schema is nested more than " + MAX_DEPTH + " deep. Use a flatter type.");
        }
        String keyword = name();
        DataType<?> type = switch (keyword) {
            case "record" -> fields().build();
            case "enum" -> constants();
            case "union" -> variants();
            case "list" -> DataType.listOf(between('<', '>'));
            case "set" -> DataType.setOf(between('<', '>'));
            case "optional" -> DataType.optionalOf(between('<', '>'));
            case "nullable" -> DataType.nullable(between('<', '>'));
            case "map" -> map();
            case "custom" -> custom();
            default -> scalar(keyword);
        };
        depth--;
        return type;
    }

    private DataType<?> scalar(String keyword) {
        for (ScalarType.Kind kind : ScalarType.Kind.values()) {
            if (kind.keyword().equals(keyword)) {
                return new ScalarType<>(kind);
            }
        }
        position -= keyword.length();
        throw expected("a type");
    }

    private DataType<?> between(char open, char close) {
        expect(open);
        DataType<?> type = type();
        expect(close);
        return type;
    }

    private DataType<?> map() {
        DataType<?> map = DataType.mapOf(between('<', ','), type());
        expect('>');
        return map;
    }

    private DataType<?> custom() {
        expect('<');
        DataType<?> custom = CustomType.opaque(name());
        expect('>');
        return custom;
    }

    private RowType.Builder fields() {
        RowType.Builder row = RowType.builder();
        for (boolean more = firstItem(); more; more = nextItem()) {
            String name = name();
            expect(':');
            row.field(name, type());
        }
        return row;
    }

    private DataType<?> constants() {
        List<String> names = new ArrayList<>();
        for (boolean more = firstItem(); more; more = nextItem()) {
            names.add(name());
        }
        return EnumType.ofNames(names);
    }

    private DataType<?> variants() {
        List<RowType> variants = new ArrayList<>();
        for (boolean more = firstItem(); more; more = nextItem()) {
            String name = name();
            variants.add(fields().buildVariant(name));
        }
        return UnionType.ofRows(variants);
    }

    private boolean firstItem() {
        expect('{');
        return !take('}');
    }

    private boolean nextItem() {
        if (take(',')) {
            return true;
        }
        expect('}');
        return false;
    }

    private String name() {
        if (take('"')) {
            return restOfQuotedName();
        }
        int start = position;
        while (position < text.length() && SchemaWriter.isPlain(text.charAt(position))) {
            position++;
        }
        if (position == start) {
            throw expected("a name");
        }
        return text.substring(start, position);
    }

    private String restOfQuotedName() {
        int end = text.indexOf('"', position);
        while (end >= 0 && text.startsWith("\"\"", end)) {
            end = text.indexOf('"', end + 2);
        }
        if (end < 0) {
            throw expected("a name with a closing quote");
        }
        String name = text.substring(position, end).replace("\"\"", "\"");
        position = end + 1;
        return name;
    }

    private void expect(char symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    private boolean take(char symbol) {
        skipSpace();
        boolean found = position < text.length() && text.charAt(position) == symbol;
        if (found) {
            position++;
        }
        return found;
    }

    private void skipSpace() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private WeirException expected(String what) {
        String excerpt = text.substring(position, Math.min(text.length(), position + EXCERPT_CHARS));
        return new WeirException("The schema is not valid: expected " + what + " at character " + (position + 1)
                + ", but found " + (excerpt.isEmpty() ? "the end" : "'" + excerpt + "'") + ".");
    }
}
