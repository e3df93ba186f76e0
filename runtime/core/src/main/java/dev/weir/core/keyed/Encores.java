package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.steps.Attempt;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets time end. Once the input has ended every timer is due, so one that sets itself again would fire for ever. Past
 * the last event, a chain of timers that each set the next is therefore cut after {@link #LIMIT} links. Chains in a
 * family can also fork, and so a key's chains together may take only {@link #FORKS} links more than if none did.
 */
public final class Encores {
    private static final int LIMIT = 10;
    private static final int FORKS = 10_000;

    /** What one key's chains may still take. A timer's link is how many before it in its chain were past the last event. */
    public static final class Allowance {
        private int currentLink;
        private long linksLeft = FORKS;

        public void firing(int link) {
            currentLink = link;
        }

        public boolean hasLink() {
            return currentLink == 0 || (currentLink < LIMIT && linksLeft > 0);
        }

        /** Returns the link of a timer that the firing one sets. */
        public int takeLink() {
            linksLeft += currentLink == 0 ? LIMIT : -1;
            return currentLink + 1;
        }
    }

    private final CurrentCall call;
    private final Attempt attempt;

    /** For each timer set past the last event, its place in its chain. One key's firings all come together. */
    private final Map<Object, Integer> links = new HashMap<>();

    private Allowance allowance = new Allowance();

    public Encores(CurrentCall call, Attempt attempt) {
        this.call = call;
        this.attempt = attempt;
    }

    /** Whether settings and firings count just now. */
    public boolean apply() {
        return call.isPastLastEvent();
    }

    public void firing(Object timer) {
        if (apply()) {
            if (links.isEmpty()) {
                allowance = new Allowance();
            }
            Integer link = links.remove(timer);
            allowance.firing(link == null ? 0 : link);
        }
    }

    /** Whether the current call may set a timer. */
    public boolean allowSetting() {
        return !apply() || allowance.hasLink();
    }

    public void set(Object timer) {
        if (apply()) {
            remember(timer, links.put(timer, allowance.takeLink()));
        }
    }

    void cancelled(Object timer) {
        if (apply()) {
            remember(timer, links.remove(timer));
        }
    }

    private void remember(Object timer, @Nullable Integer before) {
        if (attempt.isUndoable()) {
            attempt.onUndo(() -> links.compute(timer, (same, after) -> before));
        }
    }
}
