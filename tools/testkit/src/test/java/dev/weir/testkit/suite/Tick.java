package dev.weir.testkit.suite;

import dev.weir.Pipeline;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.stream.OrderedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** An event for the tests of sorting and joins. Those with an even id are a join's left elements. */
record Tick(String key, long time, int id) {
    static final Duration DELAY = Duration.ofMillis(20);

    /** Ticks whose times creep forward out of order, with many ties. Some fall further behind than {@link #DELAY}. */
    static List<Tick> random(long seed, int count) {
        Random random = new Random(seed);
        List<Tick> ticks = new ArrayList<>();
        long now = -50;
        for (int id = 0; id < count; id++) {
            now += random.nextInt(20) == 0 ? 40 : random.nextInt(2) * 5;
            ticks.add(new Tick("k" + random.nextInt(4), now - 5L * random.nextInt(7), id));
        }
        return ticks;
    }

    /** The watermark that each of the ticks finds, by its id. */
    static long[] watermarks(List<Tick> ticks) {
        long[] watermarks = new long[ticks.size()];
        long watermark = Long.MIN_VALUE;
        for (Tick tick : ticks) {
            watermark = Math.max(watermark, tick.time - DELAY.toMillis());
            watermarks[tick.id] = watermark;
        }
        return watermarks;
    }

    static List<Tick> onTime(List<Tick> ticks) {
        long[] watermarks = watermarks(ticks);
        return ticks.stream().filter(tick -> tick.time >= watermarks[tick.id]).toList();
    }

    static OrderedKeyedStream<String, Tick> read(Pipeline p, String source) {
        return keyed(p.read(source, TestInput.of(Tick.class)));
    }

    static OrderedKeyedStream<String, Tick> keyed(OrderedStream<Tick> ticks) {
        return ticks.withTimestampMillis(Tick::time, DELAY).keyBy(Tick::key);
    }

    /** Sends the ticks to the source "in", and ends it. */
    static void play(TestJob job, List<Tick> ticks, boolean crashing) {
        if (crashing) {
            ticks.forEach(tick -> job.send("in", tick).crash());
        } else {
            job.sendAll("in", ticks);
        }
        job.end();
    }

    boolean isLeft() {
        return id % 2 == 0;
    }
}
