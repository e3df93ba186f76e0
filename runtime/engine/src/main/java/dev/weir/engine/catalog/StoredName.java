package dev.weir.engine.catalog;

import dev.weir.core.plan.StateSpec;
import dev.weir.core.upgrade.UpgradeRules.Subject;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * A table's name, as the part that Weir chose and the part that the user did.
 *
 * @param owner the state, step or source that the table is or serves
 */
record StoredName(String prefix, String owner) {
    private static final List<String> SOURCE_PREFIXES = List.of(Catalog.SOURCE_PREFIX, Catalog.IDS_PREFIX);

    /** @param owners the names of states and steps that an upkeep table could serve */
    static StoredName parse(String table, Collection<String> owners) {
        for (String prefix : SOURCE_PREFIXES) {
            if (table.startsWith(prefix)) {
                return new StoredName(prefix, table.substring(prefix.length()));
            }
        }
        String owner = StateSpec.isUpkeep(table)
                ? owners.stream()
                        .filter(name -> table.endsWith("_" + name))
                        .max(Comparator.comparingInt(String::length))
                        .orElse(table)
                : table;
        return new StoredName(table.substring(0, table.length() - owner.length()), owner);
    }

    String table() {
        return prefix + owner;
    }

    Subject subject() {
        return SOURCE_PREFIXES.contains(prefix) ? Subject.SOURCE : Subject.STATE;
    }

    boolean is(Subject subject, String name) {
        return subject() == subject && owner.equals(name);
    }

    /** Whether a step of this name could have declared it. */
    boolean fitsStep(String step) {
        return subject() == Subject.STATE && (owner + "_").startsWith(step + "_");
    }

    /** Replaces the beginning of the user's part. */
    StoredName renamed(String from, String to) {
        return new StoredName(prefix, to + owner.substring(from.length()));
    }

    String describe() {
        return switch (prefix) {
            case Catalog.SOURCE_PREFIX -> "The position of source '" + owner + "'";
            case Catalog.IDS_PREFIX -> "The table of ids of source '" + owner + "'";
            default -> "The state '" + table() + "'";
        };
    }
}
