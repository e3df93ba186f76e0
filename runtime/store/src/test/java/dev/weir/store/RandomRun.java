package dev.weir.store;

import static dev.weir.store.Fixtures.COUNTS;
import static dev.weir.store.Fixtures.FOLDER;
import static dev.weir.store.Fixtures.LISTS;
import static dev.weir.store.Fixtures.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A seeded series of commits, compactions, reopenings and fresh starts, beside the model of what they leave. */
final class RandomRun {
    private final Disk disk;
    private final SplittableRandom random;
    private final int columnBytes;
    private CommitLog log;
    private Contents acknowledged = Contents.EMPTY;
    private Contents attempted = Contents.EMPTY;

    RandomRun(Disk disk, long seed, int columnBytes) {
        this.disk = disk;
        this.random = new SplittableRandom(seed);
        this.columnBytes = columnBytes;
    }

    /** Stops at the first fault, and leaves the log as the fault left it. */
    void run(int steps) {
        log = CommitLog.open(disk, FOLDER);
        for (int step = 0; step < steps; step++) {
            switch (log.isEmpty() ? 0 : random.nextInt(10)) {
                case 0, 1 -> compact();
                case 2 -> reopen();
                case 3 -> startFresh();
                default -> append();
            }
            acknowledged = attempted;
            assertThat(Contents.of(log)).isEqualTo(acknowledged);
        }
        log.close();
    }

    /** What the folder may hold now. */
    List<Contents> outcomes() {
        return List.of(acknowledged, attempted);
    }

    private void append() {
        List<Block> blocks = blocks(log.tables());
        attempted = acknowledged.appended(blocks);
        log.append(blocks);
    }

    private void compact() {
        List<Table> tables = new ArrayList<>(random.nextBoolean() ? List.of(COUNTS) : List.of(LISTS, COUNTS));
        tables.add(random.nextInt(tables.size() + 1), REJECTED);
        Set<String> carried = random.nextInt(4) == 0 ? Set.of() : Set.of(REJECTED.name());
        List<Block> image = blocks(tables);
        attempted = acknowledged.compacted(tables, image, carried);
        log.compact(tables, image, carried);
    }

    private void reopen() {
        log.close();
        log = CommitLog.open(disk, FOLDER);
    }

    private void startFresh() {
        log.close();
        attempted = Contents.EMPTY;
        log = CommitLog.openFresh(disk, FOLDER);
    }

    private List<Block> blocks(List<Table> tables) {
        return Stream.generate(() -> Fixtures.block(tables.get(random.nextInt(tables.size())), random, columnBytes))
                .limit(random.nextInt(4))
                .toList();
    }
}
