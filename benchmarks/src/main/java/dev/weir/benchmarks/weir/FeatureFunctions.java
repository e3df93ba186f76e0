package dev.weir.benchmarks.weir;

import dev.weir.benchmarks.random.Hashing;
import dev.weir.function.Output;
import dev.weir.function.SideInput;
import dev.weir.function.StatefulFunction;
import dev.weir.function.TwoInputFunction;
import dev.weir.split.OffsetRange;
import dev.weir.split.SplittableFunction;
import dev.weir.split.Tracker;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.OrderedListState;
import dev.weir.state.SetState;
import dev.weir.state.SideMap;
import dev.weir.state.TimerFamily;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.window.WindowFunction;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;

/** The user functions of the {@link TypedFeatures}. */
final class FeatureFunctions {
    /** How long windows, joins, timers and expiry keep an event: while 40,000 more come. */
    static final Duration SPAN = Duration.ofSeconds(40);

    static final Expiry EXPIRY = Expiry.afterEventTime(SPAN);
    static final SideInput<Long, Long> SIDE = SideInput.of("side", Long.class, Long.class);

    private FeatureFunctions() {}

    private interface Keeping {
        void accept(Long event) throws Exception;
    }

    /** Keeps every event, and tells at the end how many a key has. */
    private abstract static class Keeper extends StatefulFunction<Object, Long, Long> {
        private Keeping keeping = event -> {};

        final void keep(Keeping one, LongSupplier kept) {
            keeping = one;
            atEnd((key, out) -> out.emit(kept.getAsLong()));
        }

        @Override
        protected final void onEvent(Object key, Long event, Output<Long> out) throws Exception {
            keeping.accept(event);
        }
    }

    static final class Value extends Keeper {
        Value() {
            ValueState<Long> count = value("count", Long.class);
            keep(event -> count.set(count.getOrDefault(0L) + 1), () -> count.getOrDefault(0L));
        }
    }

    static final class Listed extends Keeper {
        Listed() {
            ListState<Long> events = list("events", Long.class);
            keep(events::add, events::size);
        }
    }

    static final class Members extends Keeper {
        Members() {
            SetState<Long> events = set("events", Long.class);
            keep(events::add, events::size);
        }
    }

    static final class Mapped extends Keeper {
        Mapped() {
            MapState<String, Long> events = map("events", String.class, Long.class);
            keep(event -> events.put(event.toString(), event), events::size);
        }
    }

    static final class Multimapped extends Keeper {
        Multimapped() {
            MultimapState<Long, Long> events = multimap("events", Long.class, Long.class);
            keep(event -> events.put(event % 16, event), events::size);
        }
    }

    static final class Ordered extends Keeper {
        Ordered() {
            OrderedListState<Long> events = orderedList("events", Long.class);
            keep(event -> events.add(Instant.ofEpochMilli(Hashing.bits(event)), event), events::size);
        }
    }

    static final class Combined extends Keeper {
        Combined() {
            CombiningState<Long, Long> count = combining("count", Aggregate.<Long>count());
            keep(count::add, count::get);
        }
    }

    static final class Expiring extends StatefulFunction<Object, Long, Long> {
        private final MapState<Long, Long> events = map("events", Long.class, Long.class, EXPIRY);

        @Override
        protected void onEvent(Object key, Long event, Output<Long> out) {
            events.put(event, 1L);
            out.emit(events.getOrDefault(event, 0L));
        }
    }

    static final class Both extends TwoInputFunction<Object, Long, Long, Long> {
        private final ValueState<Long> latest = value("latest", Long.class);

        @Override
        protected void onLeft(Object key, Long event, Output<Long> out) {
            latest.set(event);
        }

        @Override
        protected void onRight(Object key, Long event, Output<Long> out) {
            latest.set(event);
            out.emit(1L);
        }
    }

    static final class Timed extends StatefulFunction<Object, Long, Long> {
        private final ValueState<Long> count = value("count", Long.class);
        private final KeyTimer quiet = eventTimer("quiet", this::report);

        @Override
        protected void onEvent(Object key, Long time, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            quiet.set(time + SPAN.toMillis() / 10);
        }

        @SuppressWarnings("UnusedVariable") // the signature is a callback's
        private void report(Object key, Output<Long> out) {
            out.emit(count.getOrDefault(0L));
            count.clear();
        }
    }

    static final class Family extends StatefulFunction<Object, Long, Long> {
        private final TimerFamily<Long> timers = eventTimers("timers", Long.class, (key, tag, out) -> out.emit(1L));

        @Override
        protected void onEvent(Object key, Long time, Output<Long> out) {
            timers.set(time, time + SPAN.toMillis());
        }
    }

    static final class PerWindow extends WindowFunction<Object, Long, Long> {
        private final ListState<Long> events = list("events", Long.class);

        @Override
        protected void onEvent(Object key, Long event, Output<Long> out) {
            events.add(event);
        }

        @Override
        protected void onExpiry(Object key, Output<Long> out) {
            out.emit((long) events.size());
        }
    }

    /** Finds each event in the side input, where it has just put itself. */
    static final class SideReader extends StatefulFunction<Object, Long, Long> {
        private final SideMap<Long, Long> side = sideInput(SIDE);

        @Override
        protected void onEvent(Object key, Long time, Output<Long> out) {
            out.emit(time.equals(side.get(time % 1000)) ? 1L : 0L);
        }
    }

    static final class Relay extends StatefulFunction<Object, Long, Long> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(Object key, Long event, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            out.emit(event);
        }
    }

    /** The least work that an element can have. */
    static final class Singles extends SplittableFunction<Long, OffsetRange, Long> {
        @Override
        public OffsetRange restrictionOf(Long event) {
            return new OffsetRange(0, 1);
        }

        @Override
        public void process(Long event, Tracker<OffsetRange> tracker, Output<Long> out) {
            for (long position = tracker.restriction().from(); tracker.tryClaim(position); position++) {
                out.emit(1L);
            }
        }
    }
}
