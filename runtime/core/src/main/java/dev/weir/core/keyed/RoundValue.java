package dev.weir.core.keyed;

/**
 * A key's value in a periodic snapshot.
 *
 * @param round the multiple of the period that the wall clock had last passed. A key that is reached only after the next
 *     one is shown in that round instead, along with all others, and the earlier round stays incomplete.
 */
public record RoundValue(long round, Object value) {}
