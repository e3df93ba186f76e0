package dev.weir.benchmarks.host;

import com.sun.management.OperatingSystemMXBean;
import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.connector.Extent;
import dev.weir.engine.Weir;
import dev.weir.files.FileSource;
import dev.weir.host.Input;
import dev.weir.state.Expiry;
import dev.weir.stream.KeyedStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Gives a job some input, leaves it alone, and sees what the whole process uses meanwhile and how soon it takes one
 * more event. Arguments: one of {@link #JOBS}, and the seconds to watch.
 */
public final class IdleTrial implements Trial {
    public static final List<String> JOBS = List.of("host", "timers", "files");

    private static final int KEYS = 5_000;
    private static final Duration SETTLING = Duration.ofSeconds(10);
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Input<String, Void> EVENTS = Input.of("events", String.class);

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        String kind = arguments.get(0);
        Duration span = Duration.ofSeconds(Long.parseLong(arguments.get(1)));
        Options options = Options.stateIn(folder.resolve("state")).workers(Runner.WORKERS);
        return kind.equals("files")
                ? following(folder.resolve("logs"), options, span)
                : hosted(kind.equals("timers"), options, span);
    }

    private static Map<String, Number> hosted(boolean expires, Options options, Duration span) throws Exception {
        Dataflow counts = (p, params) -> {
            KeyedStream<String, String> events = p.read(EVENTS).keyBy(event -> event);
            if (expires) {
                events.count("counts", Expiry.afterProcessingTime(Duration.ofDays(1)));
            } else {
                events.count("counts");
            }
        };
        try (Job job = Weir.start(counts, options)) {
            IntStream.range(0, KEYS).forEach(key -> send(job, "key " + key));
            return watch(job, span, () -> send(job, "last"));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // awaitEvents waits for it
    private static void send(Job job, String event) {
        job.input(EVENTS).send(event);
    }

    private static Map<String, Number> following(Path logs, Options options, Duration span) throws Exception {
        Files.createDirectory(logs);
        for (int key = 0; key < KEYS; key++) {
            Files.writeString(logs.resolve("key-" + key + ".log"), "key " + key + "\n");
        }
        Path newest = logs.resolve("key-" + (KEYS - 1) + ".log");
        // The growth of a file that is too short to be known by its beginning has all files looked at.
        Files.writeString(newest, "a long line ".repeat(400) + "\n");
        // Many share the last tick of the file system's clock.
        Files.setLastModifiedTime(newest, FileTime.from(Instant.now()));
        Dataflow counts = (p, params) ->
                p.read("lines", FileSource.lines(logs)).keyBy(line -> line).count("counts");
        try (Job job = Weir.start(counts, options.extent(Extent.FOLLOW))) {
            return watch(job, span, () -> Files.writeString(newest, "last\n", StandardOpenOption.APPEND));
        }
    }

    private static Map<String, Number> watch(Job job, Duration span, Work oneMoreEvent) throws Exception {
        awaitEvents(job, KEYS);
        Thread.sleep(SETTLING.toMillis());
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long writtenBefore = bytesWritten();
        long jitBefore = jitNanos();
        long cpuBefore = system.getProcessCpuTime();
        Thread.sleep(span.toMillis());
        long cpuNanos = system.getProcessCpuTime() - cpuBefore;
        // The process's time comes in ticks, so it can fall short of the compiler's.
        long ownNanos = Math.max(0, cpuNanos - (jitNanos() - jitBefore));
        long written = bytesWritten() - writtenBefore;

        long start = System.nanoTime();
        oneMoreEvent.run();
        awaitEvents(job, KEYS + 1);
        return Map.of(
                "cpu_percent", Trial.rounded(100.0 * cpuNanos / span.toNanos()),
                "cpu_percent_without_jit", Trial.rounded(100.0 * ownNanos / span.toNanos()),
                "written_bytes", written,
                "wake_millis", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    private static void awaitEvents(Job job, long events) throws InterruptedException {
        long start = System.nanoTime();
        while (job.summary().recordsRead() < events) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException("The job has stalled: " + job.summary());
            }
            Thread.sleep(1);
        }
    }

    /** The JIT's work comes in lumps and has an end, so a short look at the whole says little of a long wait. */
    private static long jitNanos() throws IOException {
        long nanos = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                if (isCompiler(thread)) {
                    nanos += Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                }
            }
        }
        return nanos;
    }

    private static boolean isCompiler(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).contains("Compiler");
        } catch (IOException ended) {
            return false;
        }
    }

    /** All that this process has passed to a call of {@code write}. */
    private static long bytesWritten() throws IOException {
        return Trial.ownFigure("io", "wchar:");
    }
}
