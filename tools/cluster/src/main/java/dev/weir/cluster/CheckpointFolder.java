package dev.weir.cluster;

import dev.weir.Start;
import dev.weir.cli.Flink;
import dev.weir.error.WeirException;
import dev.weir.flink.job.Snapshots;
import dev.weir.flink.task.Receipts;
import dev.weir.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.util.FileUtils;

/** What a local cluster keeps between runs, in {@code flink} within the state folder. One run at a time holds it. */
final class CheckpointFolder implements Closeable {

    private final Path root;
    private final Path snapshots;
    private final Path finishedMark;
    private final Closeable lock;
    private final boolean startsOver;
    private final SavepointRestoreSettings origin;

    CheckpointFolder(Flink.Launch launch) throws IOException {
        Start start = launch.options().start();
        root = launch.options().stateFolder().resolve("flink");
        Files.createDirectories(root);
        snapshots = root.resolve("snapshots");
        finishedMark = root.resolve("finished");
        lock = Disk.real()
                .tryLock(root.resolve("lock"))
                .orElseThrow(() -> new WeirException(
                        "Another run is using " + root + ". Stop it, or name another folder with --state."));
        try {
            startsOver = start == Start.FRESH || (start == Start.RESUME_OR_REPEAT && Files.exists(finishedMark));
            origin = findOrigin(launch);
        } catch (IOException | RuntimeException failure) {
            lock.close();
            throw failure;
        }
    }

    private SavepointRestoreSettings findOrigin(Flink.Launch launch) throws IOException {
        Optional<Path> own = startsOver ? Optional.empty() : latestSnapshot();
        boolean dropsState = Venue.dropsState(launch);
        if (launch.savepoint().isEmpty()) {
            // Flink deletes a snapshot that it has claimed once a later one is complete.
            return own.map(path -> SavepointRestoreSettings.forPath(
                            Snapshots.uriOf(path), dropsState, RecoveryClaimMode.CLAIM))
                    .orElse(SavepointRestoreSettings.none());
        }
        Path given = Path.of(launch.savepoint().get().replaceFirst("^file:", ""));
        Snapshots.requireIn(given.endsWith(Snapshots.METADATA) ? given.resolveSibling("") : given);
        if (own.isPresent()) {
            throw new WeirException(root + " already holds a run. Leave out --from-savepoint to go on with that one,"
                    + " add --fresh to discard it, or name another folder with --state.");
        } else if (given.toRealPath().startsWith(root.toRealPath())) {
            throw new WeirException("Starting over would discard " + given + ". Move it out of " + root + " first.");
        }
        return SavepointRestoreSettings.forPath(Snapshots.uriOf(given), dropsState, RecoveryClaimMode.NO_CLAIM);
    }

    /** Checkpoints and savepoints are numbered in one sequence, which a restored job continues. */
    private Optional<Path> latestSnapshot() throws IOException {
        NavigableMap<Long, Path> byNumber = new TreeMap<>();
        Files.createDirectories(snapshots);
        try (Stream<Path> folders = Files.list(snapshots)) {
            for (Path folder : folders.filter(Snapshots::isIn).toList()) {
                byNumber.put(Snapshots.metadataIn(folder).getCheckpointId(), folder);
            }
        }
        return Optional.ofNullable(byNumber.lastEntry()).map(Map.Entry::getValue);
    }

    boolean isFinished() {
        return !startsOver && Files.exists(finishedMark);
    }

    SavepointRestoreSettings origin() {
        return origin;
    }

    Configuration configuration() {
        return new Configuration()
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, Snapshots.uriOf(snapshots))
                .set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false)
                .set(CheckpointingOptions.SAVEPOINT_DIRECTORY, Snapshots.uriOf(snapshots));
    }

    Receipts receipts() {
        return new Receipts(root.resolve("receipts").toAbsolutePath().toString());
    }

    Path scratch() {
        return root.resolve("scratch");
    }

    /** Discards what this run does not resume. */
    void begin() throws IOException {
        if (startsOver) {
            FileUtils.deleteDirectory(snapshots.toFile());
            Files.deleteIfExists(finishedMark);
        }
        FileUtils.deleteDirectory(scratch().toFile());
        Files.createDirectories(scratch());
    }

    void noteFinished() throws IOException {
        Files.write(finishedMark, new byte[0]);
    }

    /** A savepoint's path as the user named its state folder. */
    Path shorten(String savepoint) {
        return snapshots.resolve(new org.apache.flink.core.fs.Path(savepoint).getName());
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            FileUtils.deleteDirectory(scratch().toFile());
        }
    }
}
