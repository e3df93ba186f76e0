package dev.weir.store;

import static dev.weir.store.Fixtures.COUNTS;
import static dev.weir.store.Fixtures.FOLDER;
import static dev.weir.store.Fixtures.LISTS;
import static dev.weir.store.Fixtures.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.store.simulation.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final Path SEGMENT = FOLDER.resolve("weir-2.segment");
    private static final Path HEAD = FOLDER.resolve("weir.head");

    private final SimulatedDisk disk = new SimulatedDisk(1);
    private CommitLog log;
    private Contents committed;

    @BeforeEach
    void commitSeveralTimes() {
        log = Fixtures.started(disk, FOLDER);
        log.compact(List.of(COUNTS, LISTS), List.of(block(COUNTS, 1), block(LISTS, 2)), Set.of());
        log.append(List.of(block(LISTS, 3)));
        log.append(List.of());
        log.append(List.of(block(COUNTS, 4), block(LISTS, 5)));
        committed = Contents.of(log);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFlippedBitAtEveryByteOfASegmentIsReported(boolean closed) throws IOException {
        stop(closed);
        byte[] whole = Fixtures.read(disk, SEGMENT);
        for (int offset = 0; offset < whole.length; offset++) {
            Fixtures.overwrite(disk, SEGMENT, flipped(whole, offset));
            assertRefused(SEGMENT + " is damaged at offset ");
        }
        Fixtures.overwrite(disk, SEGMENT, whole);
        assertThat(Contents.reopened(disk, FOLDER)).isEqualTo(committed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"weir-2.segment", "weir.head"})
    void aTruncationAtEveryLengthIsReported(String name) throws IOException {
        stop(true);
        Path file = FOLDER.resolve(name);
        byte[] whole = Fixtures.read(disk, file);
        for (int length = 0; length < whole.length; length++) {
            Fixtures.overwrite(disk, file, Arrays.copyOf(whole, length));
            assertRefused(file + " is damaged at offset " + (file.equals(HEAD) && length < 16 ? 0 : length) + ":");
        }
    }

    @Test
    void aFlippedBitInTheHeadIsReportedOrHarmless() throws IOException {
        stop(true);
        byte[] whole = Fixtures.read(disk, HEAD);
        for (int offset = 0; offset < whole.length; offset++) {
            Fixtures.overwrite(disk, HEAD, flipped(whole, offset));
            if (offset < 40) {
                assertRefused(HEAD + " is damaged at offset ");
            } else {
                assertThat(Contents.reopened(disk, FOLDER)).isEqualTo(committed);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"weir-2.segment", "weir.head"})
    void aMissingFileIsReportedAndAFreshStartWorks(String name) throws IOException {
        stop(true);
        disk.delete(FOLDER.resolve(name));
        assertRefused(FOLDER.resolve(name) + " is missing");
        assertStartsFresh();
    }

    @Test
    void aNewerFormatIsRefusedByNameAndAFreshStartWorks() throws IOException {
        stop(true);
        ByteBuffer head =
                ByteBuffer.wrap(Arrays.copyOf(Fixtures.read(disk, HEAD), 16)).order(ByteOrder.LITTLE_ENDIAN);
        CRC32C crc = new CRC32C();
        crc.update(head.putInt(8, 2).array(), 0, 12);
        Fixtures.overwrite(disk, HEAD, head.putInt(12, (int) crc.getValue()).array());

        assertRefused("has format version 2, and this release of Weir reads version 1");
        assertStartsFresh();
    }

    @Test
    void damageAfterOpeningIsNeitherReplayedNorCarried() throws IOException {
        byte[] whole = Fixtures.read(disk, SEGMENT);
        int lastCommitFrame = whole.length - Frame.HEADER_BYTES;
        Fixtures.overwrite(disk, SEGMENT, flipped(whole, lastCommitFrame - 1));
        long lastBlock = lastCommitFrame - bytes(block(LISTS, 5));

        assertThatThrownBy(() -> Contents.of(log)).hasMessageContaining("at offset " + lastBlock + ":");
        assertThatThrownBy(() -> log.compact(List.of(LISTS), List.of(), Set.of(LISTS.name())))
                .hasMessageContaining("at offset " + lastBlock + ":");
        assertThat(disk.list(FOLDER)).containsExactlyInAnyOrder("weir.head", "weir-2.segment");
    }

    private void stop(boolean closed) {
        if (closed) {
            log.close();
        }
        disk.restart(closed);
    }

    private void assertRefused(String finding) {
        long operations = disk.operations();
        assertThatThrownBy(() -> CommitLog.open(disk, FOLDER))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(finding, "--fresh");
        assertThat(disk.operations()).as("changes to the folder").isEqualTo(operations);
        assertThatThrownBy(() -> StoredState.read(disk, FOLDER)).hasMessageContaining(finding);
    }

    private void assertStartsFresh() throws IOException {
        CommitLog.openFresh(disk, FOLDER).close();
        assertThat(disk.list(FOLDER)).containsExactly("weir.head");
        assertThat(Contents.reopened(disk, FOLDER)).isEqualTo(Contents.EMPTY);
    }

    private static long bytes(Block block) {
        return (long) Frame.HEADER_BYTES + block.keys().length + block.subKeys().length + block.values().length;
    }

    private static byte[] flipped(byte[] bytes, int offset) {
        byte[] copy = bytes.clone();
        copy[offset] ^= (byte) (1 << offset % 8);
        return copy;
    }
}
