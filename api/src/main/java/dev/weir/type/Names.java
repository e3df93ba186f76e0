package dev.weir.type;

import dev.weir.error.PipelineException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that the parts of a type have distinct names. */
final class Names {
    private Names() {}

    /** Maps each name to its position. */
    static Map<String, Integer> index(List<String> names, String parts) {
        Map<String, Integer> indexes = new HashMap<>();
        for (String name : names) {
            if (indexes.put(name, indexes.size()) != null) {
                throw new PipelineException(
                        "Two " + parts + " are named '" + name + "' in " + names + ". Give each a name of its own.");
            }
        }
        return indexes;
    }
}
