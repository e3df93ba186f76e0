package dev.weir.jdbc;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pieces of statements. Values are never among them: those are bound. */
final class Sql {
    private Sql() {}

    static String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    static String names(List<Mapping.Tie> ties) {
        return each(ties, ", ", (tie, index) -> tie.quoted());
    }

    static <T> String each(List<T> items, String separator, BiFunction<T, Integer, String> piece) {
        return IntStream.range(0, items.size())
                .mapToObj(index -> piece.apply(items.get(index), index))
                .collect(Collectors.joining(separator));
    }

    /** Ends an INSERT so that it updates the row that is in its way. */
    static String orUpdate(Mapping table) {
        return " ON CONFLICT (" + names(table.keys()) + ") DO "
                + (table.values().isEmpty()
                        ? "NOTHING"
                        : "UPDATE SET "
                                + each(
                                        table.values(),
                                        ", ",
                                        (tie, index) -> tie.quoted() + " = excluded." + tie.quoted()));
    }
}
