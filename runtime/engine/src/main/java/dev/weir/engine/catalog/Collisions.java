package dev.weir.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Refuses keys, and sub-keys, that were different and become equal. */
final class Collisions {
    private Collisions() {}

    /** One edit serves all tables of a step, since two keys must not meet even if they have different states. */
    static RowEdit ofKeys(Transcoding table) {
        Identities before = new Identities(table.stored.key().toDataType());
        Identities after = new Identities(table.target.key());
        Map<String, Object> storedKeys = new HashMap<>();
        return row -> {
            Object first = storedKeys.putIfAbsent(after.of(row.key), row.storedKey);
            if (first != null && !before.of(first).equals(before.of(row.storedKey))) {
                throw new WeirException(
                        "The keys " + first + " and " + row.storedKey + " both become " + row.key + ".");
            }
            return true;
        };
    }

    static RowEdit ofSubKeys(Transcoding table) {
        Identities keys = new Identities(table.target.key());
        Identities subKeys = new Identities(requireNonNull(table.target.subKey()));
        Set<String> seen = new HashSet<>();
        return row -> {
            if (!seen.add(keys.of(row.key) + subKeys.of(requireNonNull(row.subKey)))) {
                throw new WeirException("Two of its sub-keys both become " + row.subKey + ".");
            }
            return true;
        };
    }
}
