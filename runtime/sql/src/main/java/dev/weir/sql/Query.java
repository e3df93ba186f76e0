package dev.weir.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query, with the earlier ones whose result it reads.
 *
 * @param own the text that the user gave
 * @param prefix what comes before it in the {@link #text()}; it opens a bracket unless it is empty
 * @param parameters those of the whole text
 */
record Query(String own, String prefix, List<@Nullable Object> parameters) {
    static Query of(String text, @Nullable Object[] parameters) {
        return new Query(text, "", Arrays.asList(parameters.clone()));
    }

    /** A query in which a name stands for this one's result. */
    Query then(String name, String text, @Nullable Object[] more) {
        List<@Nullable Object> all = new ArrayList<>(parameters);
        all.addAll(Arrays.asList(more));
        return new Query(text, "WITH " + SqlNames.identifier(name) + " AS " + bracketed() + " SELECT * FROM (\n", all);
    }

    String text() {
        return prefix.isEmpty() ? own : prefix + StatementText.unterminated(own) + "\n)";
    }

    /** The text as a subquery. */
    String bracketed() {
        return "(" + StatementText.unterminated(text()) + "\n)";
    }
}
