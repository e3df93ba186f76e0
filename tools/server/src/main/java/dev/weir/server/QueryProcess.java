package dev.weir.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weir.core.jvm.Jvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;

/** A JVM that runs {@link QueryMain}. One thread at a time asks it questions, and any may end it. */
final class QueryProcess {
    private static final Duration START_TIME = Duration.ofMinutes(1);

    /** They are meant for the job, and may name its heap, its collector or a debugger's port. */
    private static final List<String> JVM_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private final long memoryBytes;
    private final Path temporary;
    private final Process process;
    private final DataInputStream answers;
    private final DataOutputStream questions;

    /** Ends the process unless it is completed in time. */
    private CompletableFuture<Void> fuse = new CompletableFuture<>();

    QueryProcess(Path folder, long memoryBytes) throws IOException {
        this.memoryBytes = memoryBytes;
        this.temporary = Files.createTempDirectory("weir-query");
        ProcessBuilder command = Jvm.command(options(), QueryMain.class).redirectError(ProcessBuilder.Redirect.INHERIT);
        command.command().addAll(List.of(folder.toString(), String.valueOf(memoryBytes)));
        command.environment().keySet().removeAll(JVM_VARIABLES);
        try {
            this.process = command.start();
        } catch (IOException failure) {
            TemporaryFolder.delete(temporary);
            throw failure;
        }
        this.answers = new DataInputStream(process.getInputStream());
        this.questions = new DataOutputStream(process.getOutputStream());
    }

    private List<String> options() {
        return List.of(
                "-Xms32m",
                "-Xmx" + (memoryBytes >> 20) / 2 + "m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + temporary,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                // Standard output is for the answers, and the application's log files are not for this process.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                "-Dslf4j.internal.verbosity=ERROR");
    }

    /** If this throws, the process has ended. */
    void awaitReady() {
        endIn(START_TIME);
        try {
            answers.readByte();
        } catch (IOException ended) {
            throw explainEnd();
        }
        reprieve();
    }

    /** If this throws, the process has ended. */
    Answer ask(Question question, Duration time) throws TimeoutException {
        endIn(time);
        try {
            byte[] json = QueryMain.QUESTIONS.writeBytes(question);
            questions.writeInt(json.length);
            questions.write(json);
            questions.flush();
            Answer answer = Answer.read(answers);
            boolean isFit = answers.readBoolean();
            if (!reprieve() || !isFit) {
                end();
            }
            return answer;
        } catch (IOException ended) {
            if (fuse.isCompletedExceptionally()) {
                end();
                throw new TimeoutException();
            }
            throw explainEnd();
        }
    }

    private Problem explainEnd() {
        reprieve();
        end();
        if (process.exitValue() == QueryMain.OUT_OF_MEMORY) {
            return Problem.badRequest("The query was ended at the server's limit of " + (memoryBytes >> 20)
                    + " MiB of memory. Narrow it, or run it on the state folder with weir sql --state.");
        }
        return new Problem(
                HttpStatus.INTERNAL_SERVER_ERROR_500,
                "The query's process has ended with status " + process.exitValue()
                        + ", and the job goes on. The machine may be out of memory; if not, see the job's standard error.");
    }

    /** Ends the process after some time, unless it gets a {@link #reprieve}. */
    @SuppressWarnings("FutureReturnValueIgnored") // nobody waits for it
    void endIn(Duration time) {
        fuse = new CompletableFuture<>();
        fuse.orTimeout(NANOSECONDS.convert(time), NANOSECONDS).exceptionally(late -> {
            new Thread(this::end, "weir-query-end").start();
            return null;
        });
    }

    /** Returns whether that came in time, and the process is there. */
    boolean reprieve() {
        return fuse.complete(null) && isAlive();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns once the process is gone. It holds nothing that is worth a gentler end. */
    void end() {
        process.toHandle().destroyForcibly();
        try {
            process.waitFor();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        TemporaryFolder.delete(temporary);
    }
}
