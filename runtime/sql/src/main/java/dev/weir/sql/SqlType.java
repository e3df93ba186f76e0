package dev.weir.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * An SQL type, taken apart as far as reading its values needs.
 *
 * @param name {@link #LIST}, {@link #STRUCT}, {@link #MAP}, or the whole text of any other type
 * @param labels a struct's members' names, as SQL spells them
 */
record SqlType(String name, List<String> labels, List<SqlType> parts) {
    static final String LIST = "LIST";
    static final String STRUCT = "STRUCT";
    static final String MAP = "MAP";

    private static final Pattern LABEL = Pattern.compile("(\"(?:[^\"]|\"\")*+\"|[^ \"]+) ");

    static SqlType parse(String text) {
        if (text.endsWith("]")) {
            return new SqlType(LIST, List.of(), List.of(parse(text.substring(0, text.lastIndexOf('[')))));
        }
        if (text.startsWith(MAP + "(")) {
            return new SqlType(
                    MAP, List.of(), arguments(text).stream().map(SqlType::parse).toList());
        }
        return text.startsWith(STRUCT + "(") ? parseStruct(text) : new SqlType(text, List.of(), List.of());
    }

    static boolean isLocalTimestamp(String type) {
        return type.equals("TIMESTAMP") || type.startsWith("TIMESTAMP_");
    }

    String memberName(int index) {
        String label = labels.get(index);
        return label.startsWith("\"") ? label.substring(1, label.length() - 1).replace("\"\"", "\"") : label;
    }

    /** Whether a replacement of scalar types leaves this type as it is. */
    boolean keeps(UnaryOperator<String> scalars) {
        return parts.isEmpty()
                ? scalars.apply(name).equals(name)
                : parts.stream().allMatch(part -> part.keeps(scalars));
    }

    String spell(UnaryOperator<String> scalars) {
        List<String> inner = parts.stream().map(part -> part.spell(scalars)).toList();
        return switch (name) {
            case LIST -> inner.get(0) + "[]";
            case MAP -> "MAP(" + String.join(", ", inner) + ")";
            case STRUCT ->
                IntStream.range(0, inner.size())
                        .mapToObj(i -> labels.get(i) + " " + inner.get(i))
                        .collect(joining(", ", "STRUCT(", ")"));
            default -> scalars.apply(name);
        };
    }

    private static SqlType parseStruct(String text) {
        List<String> labels = new ArrayList<>();
        List<SqlType> parts = new ArrayList<>();
        for (String member : arguments(text)) {
            Matcher label = LABEL.matcher(member);
            if (!label.lookingAt()) {
                return new SqlType(text, List.of(), List.of());
            }
            labels.add(label.group(1));
            parts.add(parse(member.substring(label.end())));
        }
        return new SqlType(STRUCT, labels, parts);
    }

    /** What stands between the outermost brackets, split at its own commas. */
    private static List<String> arguments(String text) {
        List<String> arguments = new ArrayList<>();
        int start = text.indexOf('(') + 1;
        int depth = 0;
        char quote = 0;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (depth == 0 && (c == ',' || c == ')')) {
                arguments.add(text.substring(start, i).strip());
                start = i + 1;
            } else if (c == '(' || c == ')') {
                depth += c == '(' ? 1 : -1;
            }
        }
        return arguments;
    }
}
