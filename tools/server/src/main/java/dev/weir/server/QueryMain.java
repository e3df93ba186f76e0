package dev.weir.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.json.Json;
import dev.weir.sql.StateTables;
import dev.weir.store.StoredState;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The program of a {@link QueryProcess}. It writes a byte once it is ready. Then it reads each question as a length and
 * JSON, and writes its {@link Answer} and whether it is fit for another.
 *
 * <p>The main thread does nothing but read, and so notices at once when the job's process is gone, however that ended.
 */
final class QueryMain {
    /** The exit status when memory has run out. The JVM uses the same one when its heap has. */
    static final int OUT_OF_MEMORY = 3;

    static final Json<Question> QUESTIONS = Json.of(Question.class);

    private static final long WEIGH_EVERY_MILLIS = 10;

    private final Path folder;
    private final long memoryBytes;
    private final Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

    /** One runs the query, and the other watches it. */
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);

    private QueryMain(Path folder, long memoryBytes) {
        this.folder = folder;
        this.memoryBytes = memoryBytes;
    }

    /** Takes the state folder, and the bytes that this process may hold. */
    public static void main(String[] arguments) {
        System.setOut(System.err);
        ProcessMemory.volunteerForOutOfMemoryKiller();
        new QueryMain(Path.of(arguments[0]), Long.parseLong(arguments[1])).serve();
    }

    private void serve() {
        // Ctrl-C and a service manager signal this process together with the job's, which may be gone first.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> TemporaryFolder.delete(temporary)));
        begin(this::warmUp);
        try {
            DataInputStream in = new DataInputStream(System.in);
            while (true) {
                byte[] question = new byte[in.readInt()];
                in.readFully(question);
                begin(() -> reply(QUESTIONS.read(question, 0, question.length)));
            }
        } catch (IOException jobIsGone) {
            exit(0);
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private void begin(Work work) {
        threads.execute(() -> attempt(work));
    }

    private void attempt(Work work) {
        try {
            work.run();
        } catch (IOException | RuntimeException | Error failure) {
            System.getLogger("dev.weir").log(System.Logger.Level.ERROR, "The process for queries has failed.", failure);
            exit(1);
        }
    }

    /** Loads DuckDB, which must not count against the first query's time. */
    private void warmUp() throws IOException {
        try (StateTables none = StateTables.of()) {
            ResultBuffer.rowsOf(confined(none).sql("SELECT 1"));
        }
        out.writeByte(0);
        out.flush();
    }

    private void reply(Question question) throws IOException {
        Future<?> watch = threads.scheduleWithFixedDelay(
                () -> attempt(this::requireRoom), WEIGH_EVERY_MILLIS, WEIGH_EVERY_MILLIS, MILLISECONDS);
        Answer answer = answer(question);
        watch.cancel(false);
        (answer.body().length > ResultBuffer.MAX_BYTES ? Answer.of(ResultBuffer.overflow()) : answer).write(out);
        // Memory that was freed is seldom given back, and would count against the next query.
        out.writeBoolean(ProcessMemory.residentBytes() < memoryBytes / 2);
        out.flush();
    }

    /** The commit is read after the question has come, and so holds every write that was acknowledged before. */
    private Answer answer(Question question) {
        try (StoredState state = StoredState.read(folder);
                StateTables tables = StateTables.of(state)) {
            return question.answerFrom(confined(tables), state);
        } catch (IOException | RuntimeException failure) {
            return Answer.of(Problem.of(failure));
        }
    }

    /** Temporary files could fill the disk that the job commits to. */
    private StateTables confined(StateTables tables) {
        tables.confine(memoryBytes / 2);
        return tables;
    }

    /** DuckDB's own limit leaves out the strings and lists of the rows that it is working on. */
    private void requireRoom() throws IOException {
        if (ProcessMemory.residentBytes() > memoryBytes) {
            exit(OUT_OF_MEMORY);
        }
    }

    private void exit(int status) {
        TemporaryFolder.delete(temporary);
        Runtime.getRuntime().halt(status);
    }
}
