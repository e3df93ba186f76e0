package dev.weir.testkit.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.host.StateView;
import dev.weir.state.ValueState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A quota of 1,000 in a process of its own, which the test kills. Each line of standard input is a ticket and then an id to
 * ask under, or "read". The answer is the ticket and a number: the units granted so far, or 0 for a refusal.
 */
final class QuotaServer implements AutoCloseable {
    static final long LIMIT = 1000;
    static final String READ = "read";

    private static final Input<String, Long> REQUESTS = Input.of("requests", String.class, Long.class);

    private final Process process;
    private final PrintStream calls;
    private final AtomicLong tickets = new AtomicLong();
    private final Map<Long, CompletableFuture<Optional<Long>>> waiting = new ConcurrentHashMap<>();
    private volatile boolean dead;

    QuotaServer(Path folder, int workers) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        QuotaServer.class.getName(),
                        folder.toString(),
                        Integer.toString(workers))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        calls = new PrintStream(process.getOutputStream(), true, UTF_8);
        new Thread(this::listen).start();
    }

    /** Empty if the process dies first. */
    Optional<Long> call(String idOrRead) {
        long ticket = tickets.incrementAndGet();
        CompletableFuture<Optional<Long>> answer = new CompletableFuture<>();
        waiting.put(ticket, answer);
        calls.println(ticket + " " + idOrRead);
        return dead ? Optional.empty() : answer.join();
    }

    private void listen() {
        try {
            process.inputReader(UTF_8)
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .forEach(words ->
                            waiting.remove(Long.valueOf(words[0])).complete(Optional.of(Long.valueOf(words[1]))));
        } finally {
            dead = true;
            waiting.values().forEach(answer -> answer.complete(Optional.empty()));
        }
    }

    /** Sends SIGKILL. What the process has already answered still arrives. */
    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a call that fails stays unanswered, and the test times out
    public static void main(String[] args) {
        Dataflow quota = (p, params) -> p.read(REQUESTS)
                .keyBy(tenant -> tenant)
                .process("quota", Allowance::new)
                .replyTo(REQUESTS);
        try (Job job = Weir.start(quota, Options.stateIn(Path.of(args[0])).workers(Integer.parseInt(args[1])))) {
            StateView<String, Long> used = job.state("quota_used");
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
                String[] words = line.split(" ", 2);
                CompletableFuture<Long> answer = words[1].equals(READ)
                        ? used.getAsync("tenant").thenApply(units -> units.orElse(0L))
                        : job.input(REQUESTS).ask(words[1], "tenant");
                answer.thenAccept(number -> System.out.println(words[0] + " " + number));
            });
        }
    }

    static final class Allowance extends StatefulFunction<String, String, Long> {
        private final ValueState<Long> used = value("used", Long.class);

        @Override
        protected void onEvent(String tenant, String request, Output<Long> out) {
            long after = used.getOrDefault(0L) + 1;
            if (after <= LIMIT) {
                used.set(after);
            }
            out.emit(after <= LIMIT ? after : 0);
        }
    }
}
