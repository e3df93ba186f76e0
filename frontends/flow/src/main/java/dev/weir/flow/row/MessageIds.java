package dev.weir.flow.row;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A message is only numbered, and its id is spelt out if someone asks. Callers of functions do the numbering.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
public final class MessageIds {
    private static final int NUMBERS_PER_CALLER_BITS = 44;
    private static final AtomicLong CALLERS = new AtomicLong();
    private static final String PROCESS = Long.toHexString(new SplittableRandom().nextLong()) + "-";

    private MessageIds() {}

    /** The first of a range of numbers that no one else has. None is 0. */
    public static long reserve() {
        return (CALLERS.incrementAndGet() << NUMBERS_PER_CALLER_BITS) + 1;
    }

    public static String of(long number) {
        return PROCESS + Long.toHexString(number);
    }

    /** The number behind an id, or 0 if this process did not make it. */
    public static long numberOf(String id) {
        return id.startsWith(PROCESS) ? Long.parseUnsignedLong(id, PROCESS.length(), id.length(), 16) : 0;
    }
}
