package dev.weir.core.window;

/** A row of a step's sessions, which are stored by their start. */
record Session<A>(long end, A value, Phase phase) {
    enum Phase {
        /** The watermark has not reached its end. */
        OPEN,
        /** Open, but part of it has been reported: a late event has drawn it out past the watermark. */
        REOPENED,
        /** Reported, and within the allowed lateness. */
        CLOSED,
        /** Takes no more events. It is kept for a while, so that no new session overlaps it. */
        EXPIRED
    }

    boolean isOpen() {
        return phase == Phase.OPEN || phase == Phase.REOPENED;
    }

    Session<A> in(Phase newPhase) {
        return new Session<>(end, value, newPhase);
    }
}
