package dev.weir.benchmarks.tools;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.engine.Weir;
import dev.weir.sql.FileFormat;
import dev.weir.sql.Frame;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** The files that a command works on. Each is made in this process when it is first asked for, and then kept. */
record BookFiles(Entries entries, Path folder) {
    /** A file by its name. A state folder is copied into {@code work}, since a command may change it. */
    Path get(String name, Path work) throws IOException, InterruptedException {
        if (name.equals("rejected")) {
            // A retry goes on with the output of its run.
            Options refusing =
                    options(work.resolve(name), work.resolve("out.jsonl")).parameter("closed", "true");
            Weir.run(new Book(), refusing.onError(OnError.SET_ASIDE));
            return work.resolve(name);
        }
        Path kept = kept(name);
        if (!Files.isDirectory(kept)) {
            return kept;
        }
        Path copy = Files.createDirectory(work.resolve(name));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(kept)) {
            for (Path file : files) {
                // Synced now, so that the command does not wait for it.
                try (OutputStream out = Files.newOutputStream(copy.resolve(file.getFileName()), CREATE_NEW, SYNC)) {
                    out.write(Files.readAllBytes(file));
                }
            }
        }
        return copy;
    }

    private Path kept(String name) throws IOException, InterruptedException {
        Path path = Files.createDirectories(folder).resolve(name);
        if (Files.notExists(path)) {
            switch (name) {
                case "book.jar" -> writeJar(path);
                case "in.jsonl" ->
                    Files.write(path, entries.json(0, entries.count()).toList());
                case "in.csv" -> Weir.run(new Book(), options(folder.resolve("for-csv"), path));
                case "state" -> Weir.run(new Book(), options(path, folder.resolve("state.jsonl")));
                case "rows.jsonl" -> export(path, FileFormat.JSON_LINES);
                case "rows.parquet" -> export(path, FileFormat.PARQUET);
                default -> throw new IllegalArgumentException("There is no way to make " + name + ".");
            }
        }
        return path;
    }

    private Options options(Path state, Path output) throws IOException, InterruptedException {
        return Options.stateIn(state)
                .workers(Runner.WORKERS)
                .parameter("shape", entries.shape().name())
                .parameter("input", kept("in.jsonl").toString())
                .parameter("output", output.toString());
    }

    private void export(Path file, FileFormat format) throws IOException, InterruptedException {
        try (Frame rows = Frame.read(kept("state"), Book.ENTRIES)) {
            rows.write(file, format);
        }
    }

    private static void writeJar(Path path) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path))) {
            for (Class<?> member : Book.class.getNestMembers()) {
                String name = member.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(name));
                try (InputStream bytes = Book.class.getResourceAsStream("/" + name)) {
                    bytes.transferTo(jar);
                }
            }
        }
    }
}
