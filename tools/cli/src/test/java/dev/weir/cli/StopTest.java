package dev.weir.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StopTest extends CommandFixture {
    private static final String BALANCES = "run balances input=in.jsonl output=out.jsonl --state s";
    private static final int KILLED_BY_SIGKILL = 128 + 9;
    private static final long SEED = 20;

    @Test
    void twentyKillsLeaveTheUninterruptedResult() throws IOException {
        Ledger ledger = Ledger.random(SEED, 1_000_000);
        write("in.jsonl", ledger.input());
        SplittableRandom random = new SplittableRandom(SEED);

        for (int kill = 0; kill < 20; kill++) {
            long target = size("out.jsonl") + random.nextInt(1, 300_000);
            try (Call call = new Call(command(BALANCES + " --commit-every 5ms --workers " + random.nextInt(1, 5)))) {
                call.runUntil(() -> size("out.jsonl") >= target);
                LockSupport.parkNanos(random.nextInt(10_000_000)); // anywhere in the cycle of a commit
                call.kill().exits(KILLED_BY_SIGKILL);
            }
        }

        assertThat(weir(BALANCES).exits(0).says("Resumed and finished").err()).doesNotContain("read 0 records");
        ledger.check(lines("out.jsonl"));
    }

    @Test
    void aSignalCommitsAndReportsAndASecondProcessIsRefusedMeanwhile() throws IOException {
        List<String> numbers =
                IntStream.range(0, 100_000).mapToObj(Integer::toString).toList();
        Files.write(folder.resolve("in.txt"), numbers);
        // While the marker exists, the run would take over a quarter of an hour.
        Path marker = write("slow", "");
        writePipeline("Slow", """
                p.read("in", FileSource.lines(java.nio.file.Path.of("in.txt"))).map(line -> {
                    if (new java.io.File("slow").exists()) {
                        Thread.sleep(10);
                    }
                    return line;
                }).writeTo("out", FileSink.lines(java.nio.file.Path.of("out.txt")));
                """);
        String run = "run Slow.java --state s --workers 1";

        try (Call call = new Call(command(run + " --commit-every 5ms"))) {
            call.runUntil(() -> size("out.txt") > 0);
            weir(run).exits(1).says("in use by another run");
            weir(run + " --fresh").exits(1).says("in use by another run");
            call.signal("TERM");
            call.await().exits(1).says("Stopped at", "Run it again to resume.");
        }

        Files.delete(marker);
        weir(run).exits(0).says("Resumed and finished");
        assertThat(lines("out.txt")).isEqualTo(numbers);
    }

    @Test
    void aStoppedWordCountResumesWithAnOutput() throws IOException {
        Files.write(folder.resolve("in.txt"), ("word\n".repeat(1_000_000) + "ÿ").getBytes(ISO_8859_1));
        weir("run word-count input=in.txt --commit-every 1ms").exits(1).says("in.txt:1000001", "UTF-8");

        write("in.txt", "word\n".repeat(1_000_001));
        weir("run word-count input=in.txt output=out.jsonl").exits(0).says("Resumed");
        assertThat(lines("out.jsonl")).containsExactly("{\"word\":\"word\",\"count\":1000001}");
    }

    @Test
    void aFurtherSignalEndsARunWhoseCodeHangs() throws IOException {
        writePipeline("Hang", """
                p.of("one", List.of("hanging")).map(name -> {
                    new java.io.File(name).createNewFile();
                    Thread.sleep(Long.MAX_VALUE);
                    return name;
                }).writeTo("out", ConsoleSink.lines());
                """);

        try (Call call = new Call(command("run Hang.java"))) {
            call.runUntil(() -> Files.exists(folder.resolve("hanging")));
            call.terminateRepeatedly().exits(1).says("Interrupted.");
        }
    }
}
