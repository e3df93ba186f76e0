package dev.weir.flow.step;

import static java.util.Objects.requireNonNull;

import dev.weir.core.keyed.Encores;
import dev.weir.core.operator.EventTime;
import dev.weir.flow.batch.Batch;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.batch.TimerStream;
import dev.weir.state.TimeDomain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The timers past the last event, where one may set another. It cuts their chains as {@link Encores} does, but for many
 * keys at once. A <em>round</em> is each key's next timer, and so one batch. The timers that a round sets are kept here
 * and never stored, so all rounds must be run before the next commit.
 */
final class LastTimers {
    /** A round takes no further key once its keys have this many timers, so chains that fork end a few keys at a time. */
    private static final int MAX_PENDING = 1 << 16;

    /** @param sequence the same for timers that merge */
    private record Place(boolean byWallClock, long dueMillis, int stream, long sequence) {
        static final Comparator<Place> ORDER = Comparator.comparing(Place::byWallClock)
                .thenComparingLong(Place::dueMillis)
                .thenComparingInt(Place::stream)
                .thenComparingLong(Place::sequence);
    }

    /** @param number how many timers before it in its chain were past the last event */
    private record Link(Items.Due call, int number) {}

    private static final class OfKey {
        final TreeMap<Place, Link> pending = new TreeMap<>(Place.ORDER);
        final Encores.Allowance allowance = new Encores.Allowance();
    }

    private final Signature signature;
    private final Map<Object, OfKey> byKey = new LinkedHashMap<>();
    private long sequence;

    LastTimers(Signature signature) {
        this.signature = signature;
    }

    /** Whether a timer may set one. If not, the last ones can be handled like any others. */
    static boolean canChain(Signature signature) {
        List<String> timers = signature.timers().stream().map(TimerStream::id).toList();
        return timers.stream()
                .flatMap(timer -> signature.dependencies().getOrDefault(timer, Set.of()).stream())
                .anyMatch(timers::contains);
    }

    /** Takes a stored timer that has come up. */
    void note(Items.Due call) {
        byKey.computeIfAbsent(call.key(), key -> new OfKey()).pending.put(placeOf(call), new Link(call, 0));
    }

    /** Takes a timer that a call of this round has set, at that call's time. */
    void set(Object key, Batch.NewTimer timer, EventTime time) {
        OfKey timers = requireNonNull(byKey.get(key));
        long millis = Seconds.orInherited(timer.eventTimestamp(), time.timestamp());
        Items.Due call = new Items.Due(
                key,
                signature.firstTimer() + timer.stream(),
                timer.triggerTimestamp(),
                new EventTime(millis, Math.min(time.watermark(), millis), Math.min(time.promise(), millis)));
        Place place = placeOf(call);
        Link equal = timers.pending.get(place);
        if ((equal == null || millis < equal.call().time().timestamp()) && timers.allowance.hasLink()) {
            timers.pending.put(place, new Link(call, timers.allowance.takeLink()));
        }
    }

    private Place placeOf(Items.Due call) {
        TimerStream stream = signature.timers().get(call.stream() - signature.firstTimer());
        return new Place(
                stream.clock() == TimeDomain.PROCESSING_TIME,
                Seconds.toMillis(call.triggerTimestamp()) + stream.delay().toMillis(),
                call.stream(),
                stream.merges() ? 0 : sequence++);
    }

    /** Empty once every chain has ended. */
    List<Items.Due> nextRound() {
        List<Items.Due> calls = new ArrayList<>();
        int pending = 0;
        for (Iterator<OfKey> keys = byKey.values().iterator(); keys.hasNext() && pending < MAX_PENDING; ) {
            OfKey timers = keys.next();
            pending += timers.pending.size();
            if (timers.pending.isEmpty()) {
                keys.remove();
            } else {
                Link first = timers.pending.pollFirstEntry().getValue();
                timers.allowance.firing(first.number());
                calls.add(first.call());
            }
        }
        return calls;
    }
}
