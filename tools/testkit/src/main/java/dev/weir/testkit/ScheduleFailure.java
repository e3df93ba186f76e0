package dev.weir.testkit;

import dev.weir.error.RecordException;

/** A run of a {@link Simulation} that failed. Its cause is what the run or the test threw. */
public final class ScheduleFailure extends AssertionError {
    private final String schedule;

    ScheduleFailure(String schedule, Throwable cause) {
        super(RecordException.describe(cause) + "\nTo see this run again, call replay(\"" + schedule + "\").", cause);
        this.schedule = schedule;
    }

    /** The text for {@link Simulation#replay}. Empty if the plainest run fails. */
    public String schedule() {
        return schedule;
    }
}
