package dev.weir.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Timeline.Moment;
import dev.weir.core.state.StoredMultimap.Pair;
import dev.weir.error.WeirException;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A multimap files each pair under the hash of its key. When that key's type changes, this files them anew. */
final class MultimapPlaces {
    /** Keeps apart the sequences of keys whose hashes are now equal. */
    private static final long SEQUENCES_PER_KEY = 1L << 40;

    private final Identities keys;
    private final Identities pairKeys;
    private final Map<String, Long> oldHashOfPairKey = new HashMap<>();
    private final Map<String, List<Long>> oldHashesOfNewHash = new HashMap<>();
    private final Map<String, Moment> moves = new HashMap<>();

    MultimapPlaces(Transcoding multimap) {
        this.keys = new Identities(multimap.target.key());
        this.pairKeys = new Identities(keyOf(multimap.target.value()));
    }

    static boolean areNeededFor(Transcoding table) {
        DataType<?> now = table.target.value();
        return Pair.class.equals(now.javaClass())
                && !keyOf(now)
                        .schema()
                        .equals(keyOf(table.stored.value().toDataType()).schema());
    }

    private static DataType<?> keyOf(DataType<?> pair) {
        return pair instanceof RecordType<?> record ? record.fields().get(0).type() : pair;
    }

    /** For the multimap's own rows, which must come first. */
    boolean refile(RowEdit.Row row) {
        String key = keys.of(row.key);
        Object pairKey = ((Pair<?, ?>) requireNonNull(row.value)).key();
        Moment old = (Moment) requireNonNull(row.subKey);
        if (oldHashOfPairKey.computeIfAbsent(key + pairKeys.of(pairKey), first -> old.time()) != old.time()) {
            throw new WeirException("Two keys of its multimap both become " + pairKey + ".");
        }
        long hash = pairKeys.hash(pairKey);
        List<Long> neighbours = oldHashesOfNewHash.computeIfAbsent(key + hash, first -> new ArrayList<>());
        if (!neighbours.contains(old.time())) {
            neighbours.add(old.time());
        }
        Moment place = new Moment(hash, old.sequence() + neighbours.indexOf(old.time()) * SEQUENCES_PER_KEY);
        moves.put(key + old, place);
        row.subKey = place;
        return true;
    }

    /** For a table of its expiry: a map from each pair's place, or a timeline of those places. */
    RowEdit follow(Table.Kind kind) {
        return row -> {
            if (kind == Table.Kind.MAP) {
                row.subKey = requireNonNull(moves.get(keys.of(row.key) + row.subKey));
            } else if (kind == Table.Kind.TIMELINE) {
                row.value = requireNonNull(moves.get(keys.of(row.key) + row.value));
            }
            return true;
        };
    }
}
