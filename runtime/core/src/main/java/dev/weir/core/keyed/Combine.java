package dev.weir.core.keyed;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.Receiver;
import dev.weir.function.Folder;
import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Accumulates the keys that come first after a flush, each in the one place that its hash allows. Those are mostly the
 * frequent ones, and all others pass. Where that saves little, it lets everything pass for a while. Copied per step.
 */
final class Combine implements Combiner.Link {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private static final int FIRST_PLACES = 1 << 10;
    private static final int GROWTH = 8;

    /** With fewer places than this for each key, too many keys find theirs taken. */
    private static final int PLACES_PER_KEY = 16;

    private static final int EVENTS_PER_TRIAL = 1 << 14;

    /** A trial is worth going on with if no more than one in this many events had to be sent. */
    private static final int MIN_REDUCTION = 2;

    private static final int EVENTS_BETWEEN_TRIALS = 1 << 20;

    private final KeyEquality<Object> equality;
    private final Object zero;
    private final Folder<Object, Object> step;
    private final Receiver events;
    private final Receiver partials;
    private final ObjIntConsumer<Object> saved;
    private final IntUnaryOperator places;

    /** A key and its accumulator, side by side for each place. */
    private @Nullable Object[] entries = {};

    /**
     * Three for each place: its events, its key if that is a whole number or else its hash, and its accumulator if that is a long.
     * Where there are many places, each box would be a cache miss.
     */
    private long[] numbers = {};

    private final boolean holdsLongs;
    private int[] taken = {};
    private int size;

    /** So many keys end in a flush, to ask for more places. None do if there are no more to be had. */
    private int growAtSize;

    private long seen;
    private long sent;
    private int toPass;

    Combine(
            KeyEquality<Object> equality,
            Object zero,
            Folder<Object, Object> step,
            Receiver events,
            Receiver partials,
            ObjIntConsumer<Object> saved,
            IntUnaryOperator places,
            boolean holdsLongs) {
        this.holdsLongs = holdsLongs;
        this.places = places;
        this.equality = equality;
        this.zero = zero;
        this.step = step;
        this.events = events;
        this.partials = partials;
        this.saved = saved;
        resize(FIRST_PLACES);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        if (toPass > 0) {
            toPass--;
        } else if (absorb(requireNonNull(key), value)) {
            return;
        }
        events.accept(key, value);
    }

    private boolean absorb(Object key, Object value) {
        seen++;
        boolean isNumber = key instanceof Long || key instanceof Integer;
        long code = isNumber ? ((Number) key).longValue() : equality.hash(key);
        int place = (isNumber ? KeyEquality.hashLong(code) : (int) code) & (taken.length - 1);
        int at = 3 * place;

        boolean isFree = numbers[at] == 0;
        if (!isFree
                && (numbers[at + 1] != code
                        || !(isNumber || equality.equal(requireNonNull(entries[2 * place]), key)))) {
            sent++;
            return false;
        }
        try {
            if (holdsLongs) {
                numbers[at + 2] = (Long) step.apply(Boxes.ofLong(isFree ? (Long) zero : numbers[at + 2]), value);
            } else {
                entries[2 * place + 1] =
                        requireNonNull(step.apply(isFree ? zero : requireNonNull(entries[2 * place + 1]), value));
            }
        } catch (Throwable failure) {
            // The step will meet this event itself, and can name its record.
            flush();
            return false;
        }
        numbers[at]++;
        if (isFree) {
            entries[2 * place] = Boxes.renew(key);
            numbers[at + 1] = code;
            taken[size++] = place;
            if (size == growAtSize) {
                flush();
            }
        }
        return true;
    }

    @Override
    public void flush() {
        for (int index = 0; index < size; index++) {
            int place = taken[index];
            Object key = requireNonNull(entries[2 * place]);
            partials.accept(key, holdsLongs ? (Object) numbers[3 * place + 2] : requireNonNull(entries[2 * place + 1]));
            saved.accept(key, (int) numbers[3 * place] - 1);
            numbers[3 * place] = 0;
            entries[2 * place] = null;
            entries[2 * place + 1] = null;
        }
        sent += size;
        resize(size >= taken.length / PLACES_PER_KEY ? GROWTH * taken.length : taken.length);
        size = 0;
        if (seen >= EVENTS_PER_TRIAL) {
            toPass = sent * MIN_REDUCTION > seen ? EVENTS_BETWEEN_TRIALS : 0;
            seen = 0;
            sent = 0;
        }
    }

    /** Only while no key is held. A table of another size starts a new trial. */
    private void resize(int wanted) {
        int granted = places.applyAsInt(wanted);
        growAtSize = places.applyAsInt(GROWTH * granted) > granted ? granted / PLACES_PER_KEY : 0;
        if (granted != taken.length) {
            entries = new Object[2 * granted];
            numbers = new long[3 * granted];
            taken = new int[granted];
            seen = 0;
            sent = 0;
        }
    }

    @Override
    public boolean passOver(int count) {
        boolean passes = toPass > 0;
        toPass = Math.max(0, toPass - count);
        return passes;
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
