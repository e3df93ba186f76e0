package dev.weir.core.split;

import dev.weir.core.operator.Background;
import dev.weir.core.operator.Time;
import dev.weir.core.steps.Attempt;
import dev.weir.error.WeirException;
import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.split.Restriction;
import dev.weir.split.SplittableFunction;
import dev.weir.split.Tracker;
import java.time.Duration;

/**
 * One call of a splittable function: its tracker, and an output that checks for a claim. Each claimed position is an
 * {@link Attempt} of its own, so what a failure takes back does not depend on where slices happen to end.
 */
final class Slice<R extends Restriction<R>, O> implements Tracker<R>, Output<O> {
    private enum Phase {
        /** Nothing has been claimed yet. */
        BEGUN,

        /** The function is at the last position that it claimed. */
        CLAIMED,

        /** A claim was refused, or the function has asked for a pause or returned. */
        STOPPED
    }

    private final R restriction;
    private final int budget;
    private final Background background;
    private final Attempt attempt;
    private final Output<Object> out;

    private Phase phase = Phase.BEGUN;
    private int claims;
    private long lastClaimed;
    private long pauseMillis;

    Slice(R restriction, int budget, Background background, Attempt attempt, Output<Object> out) {
        this.restriction = restriction;
        this.budget = budget;
        this.background = background;
        this.attempt = attempt;
        this.out = out;
    }

    <T> void run(SplittableFunction<T, R, O> function, T element) throws Exception {
        function.process(element, this, this);
        boolean stopped = phase == Phase.STOPPED;
        stop();
        if (!stopped && !rest().isEmpty()) {
            throw new WeirException("The function returned with " + rest() + " unclaimed. Go on until tryClaim returns"
                    + " false, claim a position past the end to skip the rest, or call resumeAfter to do it later.");
        }
    }

    @Override
    public R restriction() {
        return restriction;
    }

    @Override
    public boolean tryClaim(long position) {
        if (phase == Phase.STOPPED) {
            return false;
        }
        // The first claim always succeeds, so that every slice makes progress.
        boolean outOfTime = background.isOutOfTime();
        boolean goesOn = claims == 0 || (claims < budget && !outOfTime);
        stop();
        if (claims > 0 && position <= lastClaimed) {
            throw new WeirException(
                    "Position " + position + " is claimed after " + lastClaimed + ". Claim in rising order.");
        }
        if (!restriction.contains(position)) {
            claimPastEnd(position);
        } else if (goesOn) {
            claim(position);
            phase = Phase.CLAIMED;
        }
        return phase == Phase.CLAIMED;
    }

    private void claimPastEnd(long position) {
        if (!restriction.after(position).isEmpty()) {
            throw new WeirException("Position " + position + " is not part of " + restriction
                    + ". Start from tracker.restriction(), since another call may have done the rest.");
        }
        claim(position);
    }

    private void claim(long position) {
        lastClaimed = position;
        claims++;
    }

    @Override
    public void resumeAfter(Duration pause) {
        if (pause.isNegative()) {
            throw new WeirException("The pause of resumeAfter must not be negative, but is " + pause + ".");
        }
        pauseMillis = Time.checked(pause.toMillis());
        stop();
    }

    /** Ends the work on the last position, whose results now stand. */
    private void stop() {
        attempt.end();
        phase = Phase.STOPPED;
    }

    @Override
    public void emit(O value) {
        requireClaim();
        out.emit(value);
    }

    @Override
    public <S> void emit(SideOutput<S> tag, S value) {
        requireClaim();
        out.emit(tag, value);
    }

    private void requireClaim() {
        if (phase != Phase.CLAIMED) {
            throw new WeirException("The function emitted without a claim. Emit only after tryClaim has returned true,"
                    + " and return once it returns false.");
        }
    }

    /** Whether a failure now belongs to one position, and so leaves the rest of the work to be done. */
    boolean isAtPosition() {
        return phase == Phase.CLAIMED;
    }

    long lastClaimed() {
        return lastClaimed;
    }

    int claims() {
        return claims;
    }

    long pauseMillis() {
        return pauseMillis;
    }

    R rest() {
        return claims == 0 ? restriction : restriction.after(lastClaimed);
    }
}
