package dev.weir.core.operator;

/** The event, timer or key that a keyed operator is handling just now. */
public interface CurrentCall {
    Object key();

    /** The time of the event or timer; {@link Time#NONE} if there is none. */
    long timestamp();

    /** Gives what is emitted from now on in this call another timestamp. It is late if the watermark has passed it. */
    void setTimestamp(long timestamp);

    /** The watermark as this call sees it. In a timer's call it is the timer's time, unless that was set in the past. */
    long watermark();

    /** All that results inherit, so that they can be emitted later as if it were now. */
    EventTime eventTime();

    void setEventTime(EventTime time);

    /** The wall clock in milliseconds. It stands still during a batch, and does not go back during a run. */
    long nowMillis();

    /**
     * Whether a timer is firing only because the input has ended: it is on the wall clock, or lies beyond every
     * timestamp read. All such firings of one key, and those that they lead to, come one after another.
     */
    boolean isPastLastEvent();

    /** Whether the key has a row in any table that is not a timer's. */
    boolean holdsState();

    /** The record behind this call, so that what is done for it later can still name it. */
    Origin origin();

    /** Has failures and rejections name this record, here and in later steps, for the rest of the call. */
    void setOrigin(Origin origin);

    /** Keeps an event that came too late in {@code weir_rejected}. */
    void rejectLate(Object element, String why);
}
