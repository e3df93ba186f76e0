package dev.weir.flow.row;

/** What messages, timers and visits have in common. Times are seconds since 1970. */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a member
public abstract sealed class MessageMeta permits Message, Timer, Visit {
    // No field is final, here or in Message: the barrier that follows such a constructor keeps the JIT from removing a
    // result's row.
    private String streamId;
    private long eventTimestamp;
    private long systemTimestamp;
    private long number;

    MessageMeta(String streamId, long eventTimestamp, long systemTimestamp, long number) {
        this.streamId = streamId;
        this.eventTimestamp = eventTimestamp;
        this.systemTimestamp = systemTimestamp;
        this.number = number;
    }

    /** Tells this from all else that the run's functions are called for. A call that is made again gets another. */
    public final String getMessageId() {
        return MessageIds.of(number);
    }

    public final String getStreamId() {
        return streamId;
    }

    /** A number that stands for the stream's id. */
    public final long getStreamSpecId() {
        return Integer.toUnsignedLong(streamId.hashCode());
    }

    /** 0 if it has none. */
    public final long getEventTimestamp() {
        return eventTimestamp;
    }

    /** When it reached this computation; 0 in a source computation that takes one row at a time. */
    public final long getSystemTimestamp() {
        return systemTimestamp;
    }

    /**
     * What {@link MessageIds} makes the id of.
     *
     * @hidden
     */
    public final long number() {
        return number;
    }
}
