package dev.weir.testkit.suite;

import static dev.weir.state.TimeDomain.EVENT_TIME;
import static java.time.Instant.ofEpochMilli;
import static java.util.Objects.requireNonNull;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.function.TagCallback;
import dev.weir.function.TimerCallback;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.OrderedListState;
import dev.weir.state.SetState;
import dev.weir.state.TimeDomain;
import dev.weir.state.TimerFamily;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function with every kind of state and timer, whose calls a test writes as lambdas. Its step is named "probe". */
final class Probe extends StatefulFunction<String, Probe.Cue, String> {
    /** An event. */
    record Cue(String key, long time, String word, long number) {
        static Cue at(long time) {
            return new Cue("k", time, "", 0);
        }

        static Cue of(long time, String word, long number) {
            return new Cue("k", time, word, number);
        }
    }

    interface Reaction<T> extends Serializable {
        void to(Probe probe, T cause) throws Exception;
    }

    /**
     * @param clock that of all timers but {@link #other}
     * @param onTimer is given a timer's name, or its family's name and its tag
     */
    record Script(TimeDomain clock, @Nullable Expiry expiry, Reaction<Cue> onEvent, Reaction<String> onTimer)
            implements Dataflow, Serializable {
        Script on(TimeDomain newClock) {
            return new Script(newClock, expiry, onEvent, onTimer);
        }

        Script expiring(@Nullable Expiry newExpiry) {
            return new Script(clock, newExpiry, onEvent, onTimer);
        }

        Script onTimer(Reaction<String> reaction) {
            return new Script(clock, expiry, onEvent, reaction);
        }

        KeyedStream<String, String> after(KeyedStream<String, Cue> cues) {
            return cues.process("probe", () -> new Probe(this));
        }

        @Override
        public void define(Pipeline p, Parameters params) {
            after(cues(p)).writeTo("out", TestOutput.create());
        }
    }

    // The timers come first, so that they come ahead of an expiry that is due at the same time.
    final KeyTimer first;
    final KeyTimer second;
    final KeyTimer other;
    final TimerFamily<String> tags;
    final TimerFamily<String> moreTags;
    final ValueState<Long> value;
    final ListState<Long> list;
    final SetState<Long> set;
    final MapState<String, Long> map;
    final MultimapState<String, Long> multimap;
    final CombiningState<Long, Long> sum;
    final OrderedListState<String> ordered;

    private final Script script;
    private @Nullable Output<String> output;

    private Probe(Script script) {
        this.script = script;
        boolean eventTime = script.clock() == EVENT_TIME;
        first = timer("first", eventTime);
        second = timer("second", eventTime);
        other = timer("other", !eventTime);
        tags = family("tags", eventTime);
        moreTags = family("more_tags", eventTime);
        Expiry[] expiry = Stream.ofNullable(script.expiry()).toArray(Expiry[]::new);
        value = value("value", Long.class, expiry);
        list = list("list", Long.class, expiry);
        set = set("set", Long.class, expiry);
        map = map("map", String.class, Long.class, expiry);
        multimap = multimap("multimap", String.class, Long.class, expiry);
        sum = combining("sum", Aggregate.sum(Long::longValue), expiry);
        ordered = orderedList("ordered", String.class, expiry);
    }

    /** By default its timers are in event time and say their names, and nothing expires. */
    static Script onEvent(Reaction<Cue> reaction) {
        return new Script(EVENT_TIME, null, reaction, Probe::say);
    }

    /** The source "in", whose watermark is its greatest timestamp. */
    static KeyedStream<String, Cue> cues(Pipeline p) {
        return p.read("in", TestInput.of(Cue.class))
                .withTimestampMillis(Cue::time, Duration.ZERO)
                .keyBy(Cue::key);
    }

    /** Moves a clock on from where {@link #at} counts. */
    static TestJob advance(TestJob job, TimeDomain clock, long millis) {
        return clock == EVENT_TIME
                ? job.advanceWatermark("in", millis)
                : job.advanceClock(Duration.between(job.now(), at(clock, millis)));
    }

    /** So many milliseconds after the start of a test, on either clock. */
    static Instant at(TimeDomain clock, long millis) {
        return (clock == EVENT_TIME ? Instant.EPOCH : Instant.parse("2030-01-01T00:00:00Z")).plusMillis(millis);
    }

    Instant at(long millis) {
        return at(script.clock(), millis);
    }

    long millis() {
        return timestamp().toEpochMilli();
    }

    Instant clock() {
        return script.clock() == EVENT_TIME ? watermark() : now();
    }

    boolean finishing() {
        return isFinishing();
    }

    void say(@Nullable Object result) {
        requireNonNull(output).emit(String.valueOf(result));
    }

    /** Puts a number in every kind of state. */
    void store(String word, long number) throws Exception {
        value.set(number);
        list.add(number);
        set.add(number);
        map.put(word, number);
        multimap.put(word, number);
        sum.add(number);
        ordered.add(ofEpochMilli(number), word);
    }

    /** How many rows each kind of state has. */
    List<Integer> sizes() {
        return List.of(
                value.isPresent() ? 1 : 0,
                list.size(),
                set.size(),
                map.size(),
                multimap.size(),
                sum.isEmpty() ? 0 : 1,
                ordered.size());
    }

    @Override
    protected void onEvent(String key, Cue cue, Output<String> out) throws Exception {
        output = out;
        script.onEvent().to(this, cue);
    }

    private void fire(String timer, Output<String> out) throws Exception {
        output = out;
        script.onTimer().to(this, timer);
    }

    private KeyTimer timer(String name, boolean eventTime) {
        TimerCallback<String, String> callback = (key, out) -> fire(name, out);
        return eventTime ? eventTimer(name, callback) : processingTimer(name, callback);
    }

    private TimerFamily<String> family(String name, boolean eventTime) {
        TagCallback<String, String, String> callback = (key, tag, out) -> fire(name + ":" + tag, out);
        return eventTime ? eventTimers(name, String.class, callback) : processingTimers(name, String.class, callback);
    }
}
