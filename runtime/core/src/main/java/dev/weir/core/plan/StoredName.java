package dev.weir.core.plan;

import dev.weir.core.upgrade.UpgradeRules.Subject;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * A table's name, as the part that Weir chose and the part that the user did.
 *
 * @param owner the state, step or source that the table is or serves
 */
public record StoredName(String prefix, String owner) {
    public static final String SOURCE_PREFIX = "weir_source_";
    public static final String IDS_PREFIX = "weir_ids_";
    private static final List<String> SOURCE_PREFIXES = List.of(SOURCE_PREFIX, IDS_PREFIX);

    /** @param owners the names of states and steps that an upkeep table could serve */
    public static StoredName parse(String table, Collection<String> owners) {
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

    public String table() {
        return prefix + owner;
    }

    public Subject subject() {
        return SOURCE_PREFIXES.contains(prefix) ? Subject.SOURCE : Subject.STATE;
    }

    public boolean is(Subject subject, String name) {
        return subject() == subject && owner.equals(name);
    }

    /** Whether a step of this name could have declared it. */
    public boolean fitsStep(String step) {
        return subject() == Subject.STATE && (owner + "_").startsWith(step + "_");
    }

    /** Replaces the beginning of the user's part. */
    public StoredName renamed(String from, String to) {
        return new StoredName(prefix, to + owner.substring(from.length()));
    }

    public String describe() {
        return switch (prefix) {
            case SOURCE_PREFIX -> "The position of source '" + owner + "'";
            case IDS_PREFIX -> "The table of ids of source '" + owner + "'";
            default -> "The state '" + table() + "'";
        };
    }
}
