package dev.weir.flow.row;

/** Something that belongs to a key, and so leads to that key's state. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public sealed interface Keyed permits ExtendedMessage, Timer, Visit {
    /** The columns of the computation's {@code group_by_schema}, computed ones included. */
    Payload getKey();

    /**
     * See {@link MessageMeta#number}.
     *
     * @hidden
     */
    long number();
}
