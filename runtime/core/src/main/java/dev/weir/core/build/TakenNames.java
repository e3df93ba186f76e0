package dev.weir.core.build;

import dev.weir.core.plan.StateSpec;
import dev.weir.error.PipelineException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that a pipeline has given its steps and tables. Two that differ only in case count as one. */
final class TakenNames {
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_]*");
    private static final String RESERVED_PREFIX = "weir_";

    private final Set<String> steps = new HashSet<>();
    private final Set<String> tables = new HashSet<>();

    void claimStep(String step) {
        requireWellFormed(step, "step");
        claim(step, steps, "step");
    }

    void claimTable(String table) {
        if (!StateSpec.isUpkeep(table)) {
            requireWellFormed(table, "state");
        }
        claim(table, tables, "state");
    }

    private static void requireWellFormed(String name, String kind) {
        // A step's name and an underscore begin the names of its tables.
        String stem = name.toLowerCase(Locale.ROOT) + "_";
        if (!NAME.matcher(name).matches() || stem.startsWith(RESERVED_PREFIX)) {
            throw new PipelineException("'" + name + "' cannot name a " + kind + ". Start with a letter, go on with"
                    + " letters, digits and underscores, and avoid the prefix " + RESERVED_PREFIX + ".");
        }
    }

    private static void claim(String name, Set<String> taken, String kind) {
        if (!taken.add(name.toLowerCase(Locale.ROOT))) {
            throw new PipelineException("There are two " + kind + "s named '" + name + "'. Rename one of them.");
        }
    }
}
