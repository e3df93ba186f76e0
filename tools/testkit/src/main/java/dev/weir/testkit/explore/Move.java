package dev.weir.testkit.explore;

import java.util.List;
import java.util.Locale;

/** One word of a {@link Schedule}. Its text form is that word. */
public sealed interface Move {
    /** The next items of a lane (a source, or one split of it) arrive as one batch. */
    record Feed(String lane, int items) implements Move {
        @Override
        public String toString() {
            return lane + ":" + items;
        }
    }

    /** The last items that a lane of a retried source has given since the clock moved arrive again, as one batch. */
    record Repeat(String lane, int items) implements Move {
        /** How far back a simulation goes: far enough to cross commits, and not so far that every expiry is too short. */
        static final int REACH = 4;

        @Override
        public String toString() {
            return "repeat=" + lane + ":" + items;
        }
    }

    /**
     * Sets the machine for the next start.
     *
     * @param order below {@code count}, the worker that moves whenever it can; else the seed of random turns
     */
    record Workers(int count, int order) implements Move {
        public static final Workers ONE = new Workers(1, 0);

        @Override
        public String toString() {
            return "workers=" + count + (order == 0 ? "" : "@" + order);
        }
    }

    enum Action implements Move {
        /** What has arrived is processed, committed and delivered. */
        COMMIT,
        /** The input up to the script's next move of the clock is committed, and the clock moves. */
        CLOCK,
        /** The rest of the script arrives, and all input ends. */
        END,
        /** What has arrived is processed, and that work is lost. */
        CRASH_BEFORE_COMMIT,
        /** It is committed, but no sink or caller hears of it until after the restart. */
        CRASH_BEFORE_DELIVERY,
        /** It is delivered, and after the restart it is delivered again. */
        CRASH_AFTER_DELIVERY;

        /** The log makes a commit atomic, so a crash at any other instant leaves what one of these does. */
        static final List<Action> CRASHES = List.of(CRASH_BEFORE_COMMIT, CRASH_BEFORE_DELIVERY, CRASH_AFTER_DELIVERY);

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
