package dev.weir.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockedFileTest {
    @TempDir
    Path folder;

    @Test
    void anAbandonedFileStaysOpenSoThatNoOtherGetsItsIdentity() throws IOException {
        WeakReference<FileChannel> channel =
                new WeakReference<>(LockedFile.open(folder.resolve("out")).channel());

        System.gc();

        try (FileChannel kept = channel.get()) {
            assertThat(kept).isNotNull();
        }
    }

    @Test
    void aFileWhoseChannelWasClosedUnderItIsNotLocked() throws IOException {
        Path path = folder.resolve("out");
        LockedFile first = LockedFile.open(path);
        first.channel().close();

        try (LockedFile second = LockedFile.open(path)) {
            first.close();

            assertThat(second.isStillAtItsPath()).isTrue();
            assertThat(LockedFile.isLockedHere(path)).isTrue();
        }
    }
}
