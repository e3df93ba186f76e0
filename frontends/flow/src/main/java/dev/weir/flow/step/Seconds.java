package dev.weir.flow.step;

/** Row functions count in seconds, and runners in milliseconds. */
final class Seconds {
    private Seconds() {}

    /** 0 for a time before 1970, or none. */
    static long of(long millis) {
        return Math.max(0, millis) / 1000;
    }

    /** The event time of a timer, in milliseconds: its own unless that is 0, and else its parent's whole second. */
    static long orInherited(long ownSeconds, long parentMillis) {
        return toMillis(ownSeconds == 0 ? of(parentMillis) : ownSeconds);
    }

    static long toMillis(long seconds) {
        return seconds * 1000;
    }
}
