package dev.weir.split;

import java.util.List;

/**
 * A part of one element's work, as a set of positions that are done in rising order. It is stored, so it must be of a
 * type that Weir can store, usually a record.
 *
 * @param <R> the implementing type
 */
public interface Restriction<R extends Restriction<R>> {
    boolean isEmpty();

    boolean contains(long position);

    /** The part that lies beyond {@code position}, which may be any number. */
    R after(long position);

    /** At most {@code parts} restrictions that together hold each position once. One that cannot be split returns itself. */
    List<R> split(int parts);
}
