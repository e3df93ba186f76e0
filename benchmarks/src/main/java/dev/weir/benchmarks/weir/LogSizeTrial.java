package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Compares the state folder at its largest in a long run with one image of the final state. Argument: seconds. */
public final class LogSizeTrial implements Trial {
    private static final LongCounts WORKLOAD = new LongCounts(1_000_000);
    private static final long SAMPLE_EVERY_MILLIS = 5;

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Rig rig = Rig.install(WORKLOAD);
        Path longRun = folder.resolve("long-run");
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments.get(0)));
        long peakBytes = 0;
        long consumed;
        try (Job job = WeirRunner.start(WORKLOAD, longRun)) {
            while (System.nanoTime() < deadline) {
                peakBytes = Math.max(peakBytes, bytesIn(longRun.toFile()));
                Thread.sleep(SAMPLE_EVERY_MILLIS);
            }
            consumed = rig.feed().end();
            job.await();
        }
        rig.meter().verify(0, consumed);

        long imageBytes = imageBytes(consumed / WORKLOAD.keys(), folder.resolve("image"));
        return Map.of(
                "peak_folder_bytes", peakBytes,
                "live_state_bytes", imageBytes,
                "peak_folder_over_live_state", Trial.rounded((double) peakBytes / imageBytes));
    }

    /** The size of a folder in which each key was written once, with the mean count. */
    private static long imageBytes(long count, Path folder) throws InterruptedException {
        Rig rig = Rig.install(WORKLOAD);
        rig.feed().pauseAt(0);
        FeedSource<Long> source = new FeedSource<>(DataType.LONG, WORKLOAD::key);
        Job job = WeirRunner.start(
                p -> p.read("events", source).keyBy(key -> key).process("counter", () -> new Store(count)), folder);
        try (job) {
            rig.advanceTo(WORKLOAD.keys());
        }
        return bytesIn(folder.toFile());
    }

    /** A file that compaction deletes meanwhile counts as empty. */
    private static long bytesIn(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(LogSizeTrial::bytesIn).sum();
    }

    private static final class Store extends StatefulFunction<Long, Long, Long> {
        private final ValueState<Long> count = value("count", Long.class);
        private final long stored;

        Store(long stored) {
            this.stored = stored;
        }

        @Override
        protected void onEvent(Long key, Long event, Output<Long> out) {
            count.set(stored);
            out.emit(stored);
        }
    }
}
