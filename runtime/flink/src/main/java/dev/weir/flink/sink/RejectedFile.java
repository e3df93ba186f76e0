package dev.weir.flink.sink;

import dev.weir.core.run.Rejection;
import dev.weir.flink.state.Shard;
import dev.weir.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.execution.Environment;

/** The rows of {@code weir_rejected} as JSON Lines. Flink deletes the checkpoints of a job that finishes, but not this. */
public final class RejectedFile {
    private static final String ACCUMULATOR = "weir_rejected_file";

    private record Line(
            long run, long number, String step, Rejection.Reason reason, String place, String text, String cause) {
        static Line of(Rejection.Id id, Rejection row) {
            return new Line(id.run(), id.number(), row.step(), row.reason(), row.place(), row.text(), row.cause());
        }
    }

    private RejectedFile() {}

    /** Where the job wrote it, if it did. */
    public static Optional<String> namedIn(Map<String, Object> accumulators) {
        List<?> paths = (List<?>) accumulators.getOrDefault(ACCUMULATOR, List.of());
        return paths.stream().findAny().map(String::valueOf);
    }

    /** Replaces what an attempt before a failover wrote, and returns its path. */
    static String write(Shard shard, Environment task, RuntimeContext context) throws IOException {
        Path path = new Path(folderOf(task), Rejection.TABLE + "-" + task.getJobID() + ".jsonl");
        Json<Line> json = Json.of(Line.class);
        try (FSDataOutputStream file = path.getFileSystem().create(path, FileSystem.WriteMode.OVERWRITE)) {
            OutputStream out = new BufferedOutputStream(file);
            shard.forEachRow(
                    Rejection.TABLE,
                    row -> writeLine(json.writeBytes(Line.of((Rejection.Id) row.key(), (Rejection) row.value())), out));
            out.flush();
            file.sync();
        }
        ListAccumulator<String> name = new ListAccumulator<>();
        name.add(path.toString());
        context.addAccumulator(ACCUMULATOR, name);
        return path.toString();
    }

    private static String folderOf(Environment task) {
        return task.getJobConfiguration()
                .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                .or(() -> task.getTaskManagerInfo()
                        .getConfiguration()
                        .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY))
                .orElse("file:" + System.getProperty("java.io.tmpdir"));
    }

    private static void writeLine(byte[] line, OutputStream out) {
        try {
            out.write(line);
            out.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
