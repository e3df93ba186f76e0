package dev.weir.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the engine and the file connectors bring with them. Modules that are not yet packaged count uncompressed. */
class FootprintTest {
    @Test
    void isUnderTenMegabytes() throws IOException {
        long bytes = 0;
        for (Path file : classPathFiles()) {
            bytes += Files.size(file);
        }
        assertThat(bytes).isPositive().isLessThan(10_000_000);
    }

    @Test
    void hasNoNativeCode() throws IOException {
        List<Path> contents = new ArrayList<>();
        for (Path file : classPathFiles()) {
            contents.addAll(file.toString().endsWith(".jar") ? filesInJar(file) : List.of(file));
        }
        assertThat(contents.stream().map(Path::toString))
                .isNotEmpty()
                .noneMatch(name -> name.matches(".*\\.(so(\\.\\d+)*|dll|dylib|jnilib)"));
    }

    private static List<Path> classPathFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String entry :
                Files.readString(Path.of("target/runtime.classpath")).split(File.pathSeparator, -1)) {
            files.addAll(filesUnder(Path.of(entry)));
        }
        return files;
    }

    private static List<Path> filesInJar(Path jar) throws IOException {
        try (FileSystem contents = FileSystems.newFileSystem(jar)) {
            return filesUnder(contents.getPath("/"));
        }
    }

    private static List<Path> filesUnder(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
