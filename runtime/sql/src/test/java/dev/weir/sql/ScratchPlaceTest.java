package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchPlaceTest {
    @TempDir
    Path temporary;

    @Test
    void nothingIsMadeForADatabaseButOnePrivateFolderForAll() throws IOException {
        Path first = Scratch.choose(temporary);
        Path second = Scratch.choose(temporary);

        assertThat(second).isNotEqualTo(first).hasParentRaw(first.getParent());
        assertThat(first.getParent()).isEmptyDirectory();
        assertPrivate(first.getParent());
    }

    @Test
    void aFolderOfThatNameIsPassedOverIfOthersCanEnterItOrItIsALink() throws IOException {
        Path home = Scratch.choose(temporary).getParent();
        Path moved = Files.move(home, temporary.resolve("moved"));
        Files.createSymbolicLink(home, moved);
        Path besideLink = Scratch.choose(temporary);
        Files.delete(home);
        Files.setPosixFilePermissions(Files.move(moved, home), PosixFilePermissions.fromString("rwxr-xr-x"));

        for (Path chosen : List.of(besideLink, Scratch.choose(temporary))) {
            assertThat(chosen).hasParentRaw(temporary);
            assertPrivate(chosen);
        }
    }

    private static void assertPrivate(Path folder) throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }
}
