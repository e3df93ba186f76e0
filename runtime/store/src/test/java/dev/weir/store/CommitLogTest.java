package dev.weir.store;

import static dev.weir.store.Fixtures.COUNTS;
import static dev.weir.store.Fixtures.FOLDER;
import static dev.weir.store.Fixtures.LISTS;
import static dev.weir.store.Fixtures.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.store.simulation.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitLogTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);

    @Test
    void blocksOfEverySizeComeBackFromRealFiles(@TempDir Path temp) throws IOException {
        Path folder = temp.resolve("not/yet/there");
        SplittableRandom random = new SplittableRandom(1);
        List<Block> blocks = IntStream.range(0, 3000)
                .mapToObj(i -> block(i % 3 == 0 ? LISTS : COUNTS, random, i % 100 == 0 ? 1 << 20 : 1 << i % 10))
                .toList();
        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            assertThat(log.isEmpty()).isTrue();
            log.compact(List.of(COUNTS, LISTS), blocks.subList(0, 1000), Set.of());
            log.append(blocks.subList(1000, 3000));
            assertThat(log.bytes()).isEqualTo(Files.size(folder.resolve("weir-1.segment")));
        }

        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            assertThat(log.tables()).containsExactly(COUNTS, LISTS);
            List<Block> lists = new ArrayList<>();
            log.replay(LISTS.name()::equals, lists::add);
            assertThat(lists.stream().map(Contents.Entry::of))
                    .containsExactlyElementsOf(blocks.stream()
                            .filter(block -> block.table().equals(LISTS.name()))
                            .map(Contents.Entry::of)
                            .toList());
        }
    }

    @Test
    void aSmallCommitIsOneWriteOneSyncAndTheHeadsWrite() {
        try (CommitLog log = Fixtures.started(disk, FOLDER)) {
            long before = disk.operations();
            log.append(List.of(block(COUNTS, 1), block(COUNTS, 2)));
            assertThat(disk.operations() - before).isEqualTo(3);
        }
    }

    @Test
    void sizesAreCountedByTableAndSurviveReopening() {
        Block hundred = new Block(LISTS.name(), Block.Op.PUT, 1, new byte[8], new byte[10], new byte[50]);
        try (CommitLog log = CommitLog.open(disk, FOLDER)) {
            log.compact(List.of(COUNTS, LISTS), List.of(hundred, block(COUNTS, 1)), Set.of());
            log.append(List.of(hundred));
            log.compact(List.of(LISTS, COUNTS), List.of(hundred), Set.of(LISTS.name()));
            assertThat(log.bytesOf(LISTS.name())).isEqualTo(300);
        }
        try (CommitLog log = CommitLog.open(disk, FOLDER)) {
            assertThat(log.bytesOf(LISTS.name())).isEqualTo(300);
            assertThat(log.bytesOf(COUNTS.name())).isZero();
            assertThat(log.bytesOf("unknown")).isZero();
        }
    }

    @Test
    void aFailedCommitNamesItsCauseFreesItsSpaceAndEndsTheLog() throws IOException {
        CommitLog log = Fixtures.started(disk, FOLDER);
        Contents committed = Contents.of(log);
        disk.failAt(disk.operations() + 1, "No space left on device");

        assertThatThrownBy(() -> log.append(List.of(block(COUNTS, 1))))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("the state folder state: No space left on device");
        assertThatThrownBy(() -> log.append(List.of())).hasMessageContaining("a commit to it failed");
        assertThat(Fixtures.read(disk, FOLDER.resolve("weir-1.segment"))).hasSize((int) log.bytes());
        log.close();
        assertThat(Contents.reopened(disk, FOLDER)).isEqualTo(committed);
    }

    @Test
    void aCommitWithABlockOfAnUnknownTableLeavesNothing() {
        Contents committed;
        try (CommitLog log = Fixtures.started(disk, FOLDER)) {
            committed = Contents.of(log);
            List<Block> blocks = List.of(block(COUNTS, new SplittableRandom(1), 1 << 20), block(LISTS, 1));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> log.append(blocks))
                    .withMessageContaining("lists");
        }
        assertThat(Contents.reopened(disk, FOLDER)).isEqualTo(committed);
    }

    @Test
    void aCarriedTableCannotChangeItsSchema() {
        Table changed = new Table(COUNTS.name(), COUNTS.kind(), COUNTS.key(), COUNTS.subKey(), LISTS.value());
        try (CommitLog log = Fixtures.started(disk, FOLDER)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> log.compact(List.of(changed), List.of(), Set.of(COUNTS.name())));
            assertThat(log.tables()).containsExactly(COUNTS);
        }
    }

    @Test
    void foreignFilesSurviveCompactionAndAFreshStart(@TempDir Path folder) throws IOException {
        List<String> foreign =
                List.of("notes.txt", "weir-1.segment.bak", "weir-01.segment", "weir-x.segment", "weir.log");
        for (String name : foreign) {
            Files.writeString(folder.resolve(name), name);
        }
        try (CommitLog log = Fixtures.started(Disk.real(), folder)) {
            log.compact(List.of(LISTS), List.of(), Set.of());
        }
        Files.writeString(folder.resolve("weir.head"), "damaged");
        try (CommitLog log = CommitLog.openFresh(Disk.real(), folder)) {
            assertThat(log.isEmpty()).isTrue();
        }

        assertThat(Disk.real().list(folder)).hasSize(foreign.size() + 2).contains("weir.head", "weir.lock");
        assertThat(foreign).allSatisfy(name -> assertThat(folder.resolve(name)).hasContent(name));
    }

    @Test
    void aFileInThePlaceOfTheFolderIsRefused(@TempDir Path temp) throws IOException {
        Path file = Files.writeString(temp.resolve("state"), "mine");
        assertThatThrownBy(() -> CommitLog.open(Disk.real(), file))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("the file " + file + " is in the way");
        assertThat(file).hasContent("mine");
    }

    @Test
    void anInterruptedThreadStillCommitsAndStaysInterrupted(@TempDir Path folder) {
        Contents committed;
        Thread.currentThread().interrupt();
        try (CommitLog log = Fixtures.started(Disk.real(), folder)) {
            log.append(List.of(block(COUNTS, 1)));
            committed = Contents.of(log);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(committed.blocks()).hasSize(2);
        assertThat(Contents.reopened(Disk.real(), folder)).isEqualTo(committed);
    }

    @Test
    void anInterruptAtAnyMomentLeavesAWholeCommit(@TempDir Path folder) throws InterruptedException {
        Fixtures.started(Disk.real(), folder).close();
        List<Block> blocks = List.of(block(COUNTS, 1), block(COUNTS, 2));
        for (int round = 0; round < 10; round++) {
            CommitLog log = CommitLog.open(Disk.real(), folder);
            Contents[] acknowledged = {Contents.of(log)};
            Thread writer = new Thread(() -> {
                try (log) {
                    for (int commit = 0; commit < 20; commit++) {
                        log.append(blocks);
                        acknowledged[0] = acknowledged[0].appended(blocks);
                    }
                } catch (WeirException interrupted) {
                    // The commit in progress may be there or not.
                }
            });
            writer.start();
            Thread.sleep(round);
            writer.interrupt();
            writer.join();
            assertThat(Contents.reopened(Disk.real(), folder)).isIn(acknowledged[0], acknowledged[0].appended(blocks));
        }
    }
}
