package dev.weir.core.state;

import dev.weir.state.Expiry;
import dev.weir.state.MapState;
import dev.weir.state.SetState;
import dev.weir.type.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set as a map from each member to true. */
public final class StoredSet<T> implements SetState<T> {
    private final MapState<T, Boolean> members;

    public StoredSet(Expiries tables, String table, DataType<T> type, @Nullable Expiry expiry) {
        this.members = tables.map(table, type, DataType.BOOLEAN, expiry);
    }

    @Override
    public boolean add(T member) {
        boolean isNew = !contains(member);
        // Also if it is there, which renews its expiry.
        members.put(member, true);
        return isNew;
    }

    @Override
    public boolean contains(T member) {
        return members.containsKey(member);
    }

    @Override
    public boolean remove(T member) {
        boolean wasThere = contains(member);
        members.remove(member);
        return wasThere;
    }

    @Override
    public int size() {
        return members.size();
    }

    @Override
    public Set<T> toSet() {
        return members.toMap().keySet();
    }

    @Override
    public void clear() {
        members.clear();
    }
}
