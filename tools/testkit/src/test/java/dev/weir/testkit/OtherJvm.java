package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import dev.weir.error.WeirException;
import dev.weir.stream.OrderedStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.stream.IntStream;

/** Counts the numbers below a limit by two kinds of key, in a process of its own. */
final class OtherJvm {
    private OtherJvm() {}

    /** Returns the run's status or its error. The shell runs {@code prelude} first. */
    static String run(String prelude, Path folder, int workers, int limit) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        "sh",
                        "-c",
                        prelude + "exec \"$@\"",
                        "sh",
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherJvm.class.getName(),
                        folder.toString(),
                        Integer.toString(workers),
                        Integer.toString(limit))
                .redirectErrorStream(true)
                .start();
        try {
            return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int limit = Integer.parseInt(args[2]);
        Script.Ordered<Integer> input = new Script.Ordered<>(
                Integer.class, IntStream.range(0, limit).boxed().toList());
        Dataflow dataflow = (p, params) -> {
            OrderedStream<Integer> numbers = p.read("numbers", input);
            numbers.keyBy(number -> DayOfWeek.of(1 + number % 7)).count("per_day");
            numbers.keyBy(number -> new byte[] {(byte) (number % 70), 1}).count("per_bytes");
            numbers.keyBy(number -> number).count("per_number");
        };
        try {
            Job job = Weir.start(dataflow, Options.stateIn(Path.of(args[0])).workers(Integer.parseInt(args[1])));
            while (!input.hasCaughtUp() && job.summary().status() == Summary.Status.RUNNING) {
                Thread.sleep(1);
            }
            job.close();
            System.out.println(job.summary().status());
        } catch (WeirException failure) {
            System.out.println(failure.getMessage());
        }
    }
}
