package dev.weir.flow.row;

/** A timer that fires. It has a key and no payload. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public final class Timer extends MessageMeta implements Keyed {
    private final KeyColumns keyColumns;
    private final Object key;
    private final long triggerTimestamp;

    /**
     * For the callers of functions. A test uses {@link #of}.
     *
     * @hidden
     */
    public Timer(
            String streamId,
            KeyColumns keyColumns,
            Object key,
            long triggerTimestamp,
            long eventTimestamp,
            long systemTimestamp,
            long number) {
        super(streamId, eventTimestamp, systemTimestamp, number);
        this.keyColumns = keyColumns;
        this.key = key;
        this.triggerTimestamp = triggerTimestamp;
    }

    public static Timer of(String streamId, Payload key, long triggerTimestamp, long eventTimestamp) {
        return new Timer(streamId, KeyColumns.AS_GIVEN, key, triggerTimestamp, eventTimestamp, 0, MessageIds.reserve());
    }

    public long getTriggerTimestamp() {
        return triggerTimestamp;
    }

    @Override
    public Payload getKey() {
        return keyColumns.payloadOf(key);
    }

    @Override
    public String toString() {
        return "the timer of " + getKey() + " at " + triggerTimestamp + " in " + getStreamId();
    }
}
