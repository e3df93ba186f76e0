package dev.weir.flow.row;

/** A key visitor's call for one key that holds state. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class Visit extends MessageMeta implements Keyed {
    private final KeyColumns keyColumns;
    private final Object key;

    /**
     * For the callers of functions. A test uses {@link #of}.
     *
     * @hidden
     */
    public Visit(
            String streamId,
            KeyColumns keyColumns,
            Object key,
            long eventTimestamp,
            long systemTimestamp,
            long number) {
        super(streamId, eventTimestamp, systemTimestamp, number);
        this.keyColumns = keyColumns;
        this.key = key;
    }

    public static Visit of(String streamId, Payload key) {
        return new Visit(streamId, KeyColumns.AS_GIVEN, key, 0, 0, MessageIds.reserve());
    }

    @Override
    public Payload getKey() {
        return keyColumns.payloadOf(key);
    }

    @Override
    public String toString() {
        return "the visit to " + getKey() + " in " + getStreamId();
    }
}
