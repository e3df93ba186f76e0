package dev.weir.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.companion.client.JavaProgram;
import dev.weir.engine.Weir;
import dev.weir.function.Mapper;
import dev.weir.window.Windows;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** Whole processes, since only they have exit codes. An engine has none of the optional modules. */
@Timeout(120)
class ExitTest {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path folder;

    private Process started;

    @EnableAutoConfiguration
    static class Seconds {
        public static void main(String[] args) {
            SpringApplication.run(Seconds.class, args);
        }

        @Bean
        Dataflow seconds() {
            return (p, params) -> p.of("times", List.of(params.string("times").split(" ", -1)))
                    .map((String text) -> Instant.ofEpochSecond(Long.parseLong(text)))
                    .withTimestamps(time -> time, Duration.ZERO)
                    .keyBy((Instant time) -> "all")
                    .window(Windows.tumbling(Duration.ofSeconds(10)))
                    .count("per_window");
        }
    }

    private static String leanClassPath() {
        String optional =
                ".*(weir-spec|frontends|server|health|micrometer-(core|metrics)|spring-web)[^/]*(/target/.*)?";
        return String.join(
                File.pathSeparator,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .filter(entry -> !entry.matches(optional) && !entry.contains("/frontends/"))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 30    | 0 | The job has finished. Records read: 3
            1 30 31 2 | 3 | too late: 1
            1 two     | 1 | The job has failed
            """)
    void theEndOfTheJobIsTheEndOfTheProcess(String times, int code, String said) throws Exception {
        Process process = start(application(Seconds.class, "--weir.parameters.times=" + times));
        int exit = process.waitFor();

        assertThat(log()).content().contains(said);
        assertThat(exit).isEqualTo(code);
    }

    @EnableAutoConfiguration
    static class Slow {
        static final int WORDS = 100_000;

        public static void main(String[] args) {
            SpringApplication.run(Slow.class, args);
        }

        @Bean
        Dataflow words() {
            return counting(word -> {
                System.out.println("counting");
                Thread.sleep(1);
                return word;
            });
        }

        static Dataflow counting(Mapper<String, String> step) {
            return (p, params) -> p.of("words", Collections.nCopies(WORDS, "a"))
                    .map(step)
                    .keyBy((String word) -> word)
                    .count("counts");
        }
    }

    @Test
    void sigtermCommitsWhatWasRead() throws Exception {
        Process process = start(application(Slow.class, "--weir.commit-every=1h"));
        awaitLog(process, "counting");
        process.destroy();
        assertThat(process.waitFor()).isEqualTo(128 + 15);

        long countedBefore =
                Files.readAllLines(log()).stream().filter("counting"::equals).count();
        try (Job job = Weir.start(Slow.counting(word -> word), Options.stateIn(folder.resolve("state")))) {
            assertThat(job.await().recordsRead()).isEqualTo(Slow.WORDS - countedBefore);
        }
    }

    static class Stuck {
        public static void main(String[] args) {
            SpringApplication.run(Stuck.class, args);
        }

        @Bean
        Object neverMade() throws InterruptedException {
            System.out.println("making a bean");
            new CountDownLatch(1).await();
            return this;
        }
    }

    @Test
    void aCompanionThatHangsInABeanEndsWithItsEngine() throws Exception {
        ProcessBuilder command = new JavaProgram(
                        null,
                        List.of(QUICK_START),
                        List.of(System.getProperty("java.class.path")),
                        Stuck.class.getName())
                .command();
        command.environment().put("WEIR_MODE", "companion");
        Process process = start(command);
        awaitLog(process, "making a bean");
        process.getOutputStream().close();

        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
    }

    private ProcessBuilder application(Class<?> main, String setting) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String state = "--weir.state=" + folder.resolve("state");
        return new ProcessBuilder(java, QUICK_START, "-cp", leanClassPath(), main.getName(), state, setting);
    }

    private Process start(ProcessBuilder command) throws IOException {
        started =
                command.redirectErrorStream(true).redirectOutput(log().toFile()).start();
        return started;
    }

    @AfterEach
    void kill() {
        started.destroyForcibly();
    }

    private Path log() {
        return folder.resolve("log");
    }

    private void awaitLog(Process process, String text) throws Exception {
        while (!Files.readString(log()).contains(text)) {
            assertThat(process.waitFor(10, TimeUnit.MILLISECONDS))
                    .as(Files.readString(log()))
                    .isFalse();
        }
    }
}
