package dev.weir.benchmarks;

import dev.weir.benchmarks.trial.Scratch;
import dev.weir.benchmarks.trial.Trial;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * Starts the processes that are measured. Each JVM has one engine on its class path.
 *
 * @param module the benchmarks folder of a built checkout
 * @param userOptions go to every JVM, after its other options
 */
record Launcher(Path module, List<String> userOptions) {
    /** Beside the build, since the system's temporary folder may be in memory, where a sync costs nothing. */
    Scratch scratch() throws IOException {
        return Scratch.in(module.resolve("target"));
    }

    /** Runs a {@link Trial} in a new folder, and returns its figures. */
    Map<String, BigDecimal> trial(Engine engine, List<String> options, String trialClass, List<String> arguments)
            throws IOException, InterruptedException {
        try (Scratch scratch = scratch()) {
            return trial(engine, options, trialClass, arguments, scratch.folder());
        }
    }

    Map<String, BigDecimal> trial(
            Engine engine, List<String> options, String trialClass, List<String> arguments, Path folder)
            throws IOException, InterruptedException {
        List<String> command = java(engine, options, Trial.class.getName(), trialClass, folder.toString());
        command.addAll(arguments);
        execute(new ProcessBuilder(command), engine);

        Properties written = new Properties();
        try (Reader in = Files.newBufferedReader(folder.resolve(Trial.FIGURES_FILE))) {
            written.load(in);
        }
        Map<String, BigDecimal> figures = new TreeMap<>();
        written.forEach((name, value) -> figures.put((String) name, new BigDecimal((String) value)));
        return figures;
    }

    /** The command that runs a main class with its arguments. */
    List<String> java(Engine engine, List<String> options, String... mainAndArguments) throws IOException {
        Path target = module.resolve("target");
        String libraries = Files.readString(target.resolve(engine.classPathFile()));
        if (engine != Engine.JET && engine != Engine.KAFKA_STREAMS) {
            libraries += File.pathSeparator + Files.readString(target.resolve("common.classpath"));
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(engine.jvmOptions());
        command.addAll(options);
        command.addAll(userOptions);
        command.addAll(List.of("-cp", target.resolve("classes") + File.pathSeparator + libraries));
        command.addAll(List.of(mainAndArguments));
        return command;
    }

    /** Runs a process to its end. What it prints goes to standard error, away from the figures. */
    static void execute(ProcessBuilder builder, Engine engine) throws IOException, InterruptedException {
        Process process = builder.redirectErrorStream(true).start();
        Thread stopper = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(stopper);
        process.getInputStream().transferTo(System.err);
        int status = process.waitFor();
        Runtime.getRuntime().removeShutdownHook(stopper);
        if (status != 0) {
            throw new BenchmarkException("The run on " + engine + " failed with exit status " + status + ".");
        }
    }
}
