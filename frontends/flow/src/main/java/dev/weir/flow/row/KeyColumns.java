package dev.weir.flow.row;

/**
 * Spells out a key as its columns, which few calls ask for.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
@FunctionalInterface
public interface KeyColumns {
    /** For a key that is a payload already. */
    KeyColumns AS_GIVEN = key -> (Payload) key;

    Payload payloadOf(Object key);
}
