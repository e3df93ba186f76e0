package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.store.StoredRow;
import dev.weir.store.Table;
import dev.weir.type.RecordType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes stored rows of a file's cells. It undoes what {@link Layout} does. */
final class RowAssembly {
    private final RowFile file;
    private final Table table;
    private final List<StoredColumn> columns;
    private final RowFile.Reader reader;
    private final Optional<PairHashes> pairHashes;
    private final Map<String, Integer> columnsByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The parts that are records with a column for each field. */
    private final Map<Layout.Part, RecordType<?>> spread = new EnumMap<>(Layout.Part.class);

    RowAssembly(RowFile file, Table table, List<StoredColumn> columns, RowFile.Reader reader) {
        this.file = file;
        this.table = table;
        this.columns = columns;
        this.reader = reader;
        this.pairHashes = PairHashes.of(table);
        for (int index = 0; index < columns.size(); index++) {
            columnsByName.putIfAbsent(columns.get(index).name, index);
        }
        if (table.kind() == Table.Kind.TIMELINE
                && table.subKey().orElseThrow().toDataType() instanceof RecordType<?> moment) {
            spread.put(Layout.Part.SUB_KEY, moment);
        }
        if (table.value().toDataType() instanceof RecordType<?> record) {
            spread.put(Layout.Part.VALUE, record);
        }
    }

    /** Whether a row that has nothing but its key is incomplete. */
    boolean needsMoreThanKey() {
        return columns.stream().skip(1).anyMatch(column -> !Shapes.mayBeAbsent(column.type));
    }

    RowFile file() {
        return file;
    }

    List<String> names() {
        return columns.stream().map(column -> column.name).toList();
    }

    /** The place among {@code given} of each of the table's columns, or -1. Names that are blank are passed over. */
    int[] match(List<String> given, Function<String, WeirException> refusal) {
        int[] places = new int[columns.size()];
        Arrays.fill(places, -1);
        for (int place = 0; place < given.size(); place++) {
            String name = given.get(place).strip();
            int column = columnsByName.getOrDefault(name, -1);
            if (column >= 0 && places[column] < 0) {
                places[column] = place;
            } else if (!name.isEmpty()) {
                throw refusal.apply(
                        "The column '" + name + "' " + (column < 0 ? "is unknown. " : "comes twice. ") + listing());
            }
        }
        for (int column = 0; column < places.length; column++) {
            if (places[column] < 0
                    && !Shapes.mayBeAbsent(columns.get(column).type)
                    && !mayBeHash(columns.get(column))) {
                throw refusal.apply("The column '" + columns.get(column).name + "' is missing. " + listing());
            }
        }
        return places;
    }

    /** A multimap's file has no such column, since it follows from the pair's key. */
    private boolean mayBeHash(StoredColumn column) {
        return pairHashes.isPresent() && column.name.equals(Layout.TIME);
    }

    int[] matchHeader(List<String> given) {
        return match(given, this::badFile);
    }

    WeirException badFile(String problem) {
        return new WeirException("Cannot import " + file.path() + ". " + problem);
    }

    String listing() {
        return "The columns of " + table.name() + " are " + String.join(", ", names()) + ".";
    }

    /** @param commaMayBeDecimal whether the file may be from a place where 1.234 is a whole number */
    void add(long number, int[] places, List<? extends @Nullable Object> cells, boolean commaMayBeDecimal) {
        Map<Layout.Part, List<@Nullable Object>> parts = new EnumMap<>(Layout.Part.class);
        for (int index = 0; index < places.length; index++) {
            StoredColumn column = columns.get(index);
            if (places[index] < 0 && mayBeHash(column)) {
                continue;
            }
            Object cell = places[index] < 0 ? null : cells.get(places[index]);
            if (cell == null && !Shapes.mayBeAbsent(column.type)) {
                throw file.badRow(number, "The column '" + column.name + "' has no value, and needs one.");
            }
            try {
                // Only a long that stands for a time adapts its SQL type.
                Object value = Binder.bind(
                        column.type, cell, column.name, new FileValues(column.shape.adapts(), commaMayBeDecimal));
                parts.computeIfAbsent(column.part, part -> new ArrayList<>()).add(value);
            } catch (WeirException misfit) {
                throw file.badRow(number, String.valueOf(misfit.getMessage()));
            }
        }
        reader.accept(number, assemble(parts));
    }

    private StoredRow assemble(Map<Layout.Part, List<@Nullable Object>> parts) {
        List<@Nullable Object> subKey = parts.get(Layout.Part.SUB_KEY);
        List<@Nullable Object> value = parts.get(Layout.Part.VALUE);
        if (pairHashes.isPresent() && requireNonNull(subKey).size() == 1) {
            subKey.add(
                    0,
                    pairHashes.get().hashOf(requireNonNull(requireNonNull(value).get(0))));
        }
        return new StoredRow(
                table.kind() == Table.Kind.BROADCAST
                        ? Table.BROADCAST_KEY
                        : whole(Layout.Part.KEY, parts.get(Layout.Part.KEY)),
                subKey == null ? null : whole(Layout.Part.SUB_KEY, subKey),
                whole(Layout.Part.VALUE, value));
    }

    @SuppressWarnings("NullAway") // null only where the type is nullable
    private Object whole(Layout.Part part, @Nullable List<@Nullable Object> values) {
        RecordType<?> record = spread.get(part);
        return record == null ? values.get(0) : record.create(values == null ? new Object[0] : values.toArray());
    }
}
