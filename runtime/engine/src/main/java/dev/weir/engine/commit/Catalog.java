package dev.weir.engine.commit;

import dev.weir.core.plan.StateSpec;
import dev.weir.error.WeirException;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The tables that a pipeline needs, and whether those in a folder fit them. */
public final class Catalog {
    /** Followed by a source's name, the table of its splits. */
    public static final String SOURCE_PREFIX = "weir_source_";

    private Catalog() {}

    public static Table tableOf(StateSpec state, DataType<?> keyType) {
        return new Table(
                state.table(),
                Table.Kind.valueOf(state.kind().name()),
                keyType.schema(),
                Optional.ofNullable(state.subKeyType()).map(DataType::schema),
                state.valueType().schema(),
                state.valueColumn());
    }

    /** Refuses to go on where that would drop or misread what is stored. */
    static void check(List<Table> stored, List<Table> declared, Path folder) {
        Map<String, Table> byName = new HashMap<>();
        declared.forEach(table -> byName.put(table.name(), table));
        List<String> problems = new ArrayList<>();
        for (Table old : stored) {
            Table now = byName.get(old.name());
            if (now != null) {
                differences(old, now)
                        .forEach(difference -> problems.add(describe(old) + " has changed: " + difference));
            } else if (!StateSpec.isUpkeep(old.name())) {
                problems.add(describe(old) + " is stored, but the pipeline no longer declares it");
            }
        }
        if (!problems.isEmpty()) {
            throw new WeirException("The state in " + folder + " does not fit this pipeline.\n  "
                    + String.join("\n  ", problems)
                    + "\nNothing was changed. Declare it as it was, use another folder, or discard it with --fresh.");
        }
    }

    private static List<String> differences(Table old, Table now) {
        if (old.kind() != now.kind()) {
            return List.of("it was " + describe(old.kind()) + " and is now " + describe(now.kind()));
        }
        List<String> differences = new ArrayList<>();
        now.key().differences(old.key()).forEach(text -> differences.add("in its key, " + text));
        if (old.subKey().isPresent() && now.subKey().isPresent()) {
            now.subKey()
                    .get()
                    .differences(old.subKey().get())
                    .forEach(text -> differences.add("in its sub-key, " + text));
        }
        differences.addAll(now.value().differences(old.value()));
        if (!now.valueColumn().equals(old.valueColumn())) {
            differences.add("its column '" + old.valueColumn() + "' is now '" + now.valueColumn() + "'");
        }
        return differences;
    }

    private static String describe(Table table) {
        return table.name().startsWith(SOURCE_PREFIX)
                ? "The position of source '" + table.name().substring(SOURCE_PREFIX.length()) + "'"
                : "The state '" + table.name() + "'";
    }

    private static String describe(Table.Kind kind) {
        return "of kind '" + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + "'";
    }
}
