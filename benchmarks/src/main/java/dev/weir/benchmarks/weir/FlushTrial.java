package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.Pipeline;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.sql.Frames;
import dev.weir.stream.FlushFunction;
import dev.weir.stream.Gathered;
import dev.weir.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Times a job that does little but flush: each of its windows has 100 keys, of which a query picks the top three. */
public final class FlushTrial implements Trial {
    private static final int KEYS = 100;
    private static final int UNTIMED = 2_000;
    private static final int TIMED = 2_000;
    private static final int WINDOWS = UNTIMED + TIMED;
    private static final FlushFunction<String, Long, Word> TOP_THREE =
            Frames.query(Word.class, "select * from count_per_word order by count desc, _key limit 3");

    // By window. A plan may be serialized, so its functions reach these as statics.
    private static final long[] STARTED_NANOS = new long[WINDOWS];
    private static final long[] CALL_NANOS = new long[WINDOWS];
    private static final List<Word> RESULTS = Collections.synchronizedList(new ArrayList<>());

    record Word(String key, long count) {}

    record Mention(String word, long time) {}

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws InterruptedException {
        try (Job job = Weir.start((p, params) -> define(p), WeirRunner.options(folder))) {
            job.await();
        }
        verify();
        long[] calls = Arrays.stream(CALL_NANOS, UNTIMED, WINDOWS).sorted().toArray();
        long elapsed = STARTED_NANOS[WINDOWS - 1] - STARTED_NANOS[UNTIMED - 1];
        return Map.of(
                "millis_per_window", Trial.rounded(elapsed / 1e6 / TIMED),
                "call_median_millis", Trial.rounded(calls[TIMED / 2] / 1e6),
                "call_p99_millis", Trial.rounded(calls[TIMED * 99 / 100] / 1e6),
                "first_call_millis", Trial.rounded(CALL_NANOS[0] / 1e6));
    }

    private static void define(Pipeline p) {
        p.of("windows", IntStream.range(0, WINDOWS).boxed().toList())
                .flatMap(FlushTrial::mentions)
                .withTimestampMillis(Mention::time, Duration.ZERO)
                .keyBy(Mention::word)
                .window(Windows.tumbling(Duration.ofMillis(1)))
                .count("count_per_word")
                .flush("top", FlushTrial::timedFlush)
                .map(word -> RESULTS.add(word));
    }

    /** Every word once, and the window's leader once more. */
    private static List<Mention> mentions(Integer window) {
        return IntStream.concat(IntStream.range(0, KEYS), IntStream.of(window % KEYS))
                .mapToObj(key -> new Mention("w" + key, window))
                .toList();
    }

    private static void timedFlush(Gathered<String, Long> all, Output<Word> out) throws Exception {
        int window = (int) all.window().start().toEpochMilli();
        STARTED_NANOS[window] = System.nanoTime();
        TOP_THREE.flush(all, out);
        CALL_NANOS[window] = System.nanoTime() - STARTED_NANOS[window];
    }

    private static void verify() {
        if (RESULTS.size() != 3 * WINDOWS
                || !IntStream.range(0, WINDOWS)
                        .allMatch(window -> RESULTS.get(3 * window).equals(new Word("w" + window % KEYS, 2)))) {
            throw new IllegalStateException("The flushes did not give each window's top three.");
        }
    }
}
