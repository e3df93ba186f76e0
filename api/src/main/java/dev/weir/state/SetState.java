package dev.weir.state;

import java.util.Set;

/** A set per key. Members compare as keys do. A commit writes only those that changed. */
public interface SetState<T> {
    /** Returns whether the member is new. For {@link Expiry} this is a write either way. */
    boolean add(T member);

    boolean contains(T member);

    /** Returns whether it was a member. */
    boolean remove(T member);

    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    /** An unmodifiable copy, in the order of {@link MapState#toMap}. Later changes to the state do not show in it. */
    Set<T> toSet();

    void clear();
}
