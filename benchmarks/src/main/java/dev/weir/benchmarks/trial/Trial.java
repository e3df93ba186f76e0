package dev.weir.benchmarks.trial;

import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * A measurement that needs a fresh JVM. Its figures go to a file, which leaves standard output to profilers and logs.
 */
public interface Trial {
    String FIGURES_FILE = "figures.properties";

    /** Takes the measurement, with {@code folder} to write in. */
    Map<String, Number> measure(Path folder, List<String> arguments) throws Exception;

    /** Takes a trial's class, a folder and the trial's own arguments. */
    static void main(String[] args) throws Exception {
        // An engine's threads would keep the JVM alive after a failure.
        Thread.currentThread().setUncaughtExceptionHandler(Trial::abort);
        Path folder = Path.of(args[1]);
        Map<String, Number> measured =
                create(Trial.class, args[0]).measure(folder, List.of(args).subList(2, args.length));

        Properties figures = new Properties();
        measured.forEach((name, value) -> figures.setProperty(name, value.toString()));
        try (Writer out = Files.newBufferedWriter(folder.resolve(FIGURES_FILE))) {
            figures.store(out, null);
        }
        System.exit(0);
    }

    /** Classes go by name, since each JVM has only one engine on its class path. */
    static <T> T create(Class<T> type, String className) throws ReflectiveOperationException {
        return Class.forName(className).asSubclass(type).getConstructor().newInstance();
    }

    /** Runs a job beside the measuring thread. If it fails, so does the JVM. */
    static Thread inBackground(Work job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (Exception e) {
                throw new IllegalStateException("The job failed.", e);
            }
        });
        thread.setUncaughtExceptionHandler(Trial::abort);
        thread.start();
        return thread;
    }

    /** The most memory that this process has had resident, as Linux tells it. */
    static long peakRssBytes() throws IOException {
        return peakRssBytes(ProcessHandle.current());
    }

    static long peakRssBytes(ProcessHandle process) throws IOException {
        return figure(process, "status", "VmHWM:") * 1024;
    }

    /** The number after a label in one of Linux's files on this process. */
    static long ownFigure(String file, String label) throws IOException {
        return figure(ProcessHandle.current(), file, label);
    }

    private static long figure(ProcessHandle process, String file, String label) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid(), file)).stream()
                .filter(entry -> entry.startsWith(label))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", ""));
    }

    /** All that the threads of this process have allocated, those that have ended too. */
    static long allocatedBytes() throws JMException {
        // By name, since the method for it came in an update of Java 17.
        return (Long) ManagementFactory.getPlatformMBeanServer()
                .getAttribute(new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
    }

    /** Rounds a figure to two decimals. */
    static double rounded(double figure) {
        return Math.round(figure * 100) / 100.0;
    }

    @SuppressWarnings("UnusedVariable") // the signature is a handler's
    private static void abort(Thread thread, Throwable failure) {
        failure.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    /** Something that may fail. */
    @FunctionalInterface
    interface Work {
        void run() throws Exception;
    }
}
