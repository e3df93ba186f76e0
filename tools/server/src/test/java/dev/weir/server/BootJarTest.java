package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.core.jvm.Jvm;
import dev.weir.engine.Weir;
import dev.weir.examples.KeyedCounter;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Serves from an executable jar of Spring Boot, whose class path names none of the jars within. */
@Timeout(90)
class BootJarTest {
    private static final Pattern FOR_TESTS_ONLY = Pattern.compile("selenium|junit|assertj|byte-buddy|opentelemetry");

    @TempDir
    Path folder;

    static final class Application {
        public static void main(String[] arguments) throws InterruptedException {
            try (Job job = Weir.start(new KeyedCounter(), Options.stateIn(Path.of("state")));
                    WeirServer server = WeirServer.start(job, ServerOptions.port(0))) {
                System.out.println(server.uri());
                job.await();
            }
        }
    }

    @Test
    void queriesRunFromNestedJarsAndEndWhenTheApplicationIsKilled() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Process application = Jvm.command(
                        null,
                        List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + temporary),
                        List.of(executableJar().toString()),
                        "org.springframework.boot.loader.launch.JarLauncher")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            URI sql = URI.create(application.inputReader(UTF_8).readLine() + "api/sql");
            assertThat(post(sql, "select count(*) as n from counts").join().body())
                    .isEqualTo("{\"n\":0}\n");

            ProcessHandle queries = application.children().findFirst().orElseThrow();
            CompletableFuture<?> endless = post(sql, OverloadTest.ENDLESS);
            awaitWork(queries);
            assertThat(endless).isNotDone();
            assertThat(temporary).isNotEmptyDirectory();
            application.destroyForcibly();
            await().until(() -> hasEnded(queries));
            assertThat(temporary).isEmptyDirectory();
        } finally {
            application.destroyForcibly();
        }
    }

    private static CompletableFuture<HttpResponse<String>> post(URI uri, String query) {
        return Served.send(HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString(query)));
    }

    private static void awaitWork(ProcessHandle process) {
        Duration busy = process.info().totalCpuDuration().orElseThrow().plusMillis(200);
        await().until(() -> process.info().totalCpuDuration().orElseThrow().compareTo(busy) > 0);
    }

    /** An orphan counts as alive until the system has reaped it, but has no command any more. */
    private static boolean hasEnded(ProcessHandle process) {
        return process.info().command().isEmpty();
    }

    private Path executableJar() throws IOException {
        Path jar = folder.resolve("application.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", true, "noCompression", true))) {
            Path libraries = Files.createDirectories(zip.getPath("BOOT-INF/lib"));
            for (Path entry : Jvm.classPathOf(getClass().getClassLoader())) {
                String name = entry.getFileName().toString();
                if (Files.isDirectory(entry)) {
                    copyFiles(entry, zip.getPath("BOOT-INF/classes"));
                } else if (name.startsWith("spring-boot-loader")) {
                    try (FileSystem loader = FileSystems.newFileSystem(entry)) {
                        copyFiles(loader.getPath("/"), zip.getPath("/"));
                    }
                } else if (!FOR_TESTS_ONLY.matcher(name).find()) {
                    Files.copy(entry, libraries.resolve(name), REPLACE_EXISTING);
                }
            }
            Files.writeString(
                    zip.getPath("META-INF/MANIFEST.MF"),
                    "Manifest-Version: 1.0\nStart-Class: " + Application.class.getName() + "\n");
        }
        return jar;
    }

    private static void copyFiles(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, REPLACE_EXISTING);
            }
        }
    }
}
