package dev.weir.jdbc;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A real PostgreSQL for tests: on loopback, on a free port, in a temporary folder. */
public final class PostgresServer implements AutoCloseable {
    public static final String PASSWORD = "tulip-7-anchor";

    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs = findPrograms();
    private final Path folder = Files.createTempDirectory("weir-postgres");
    private final int port;

    public PostgresServer() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rw-r--r--"));
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "weir",
                "--pwfile=password",
                "-A",
                "password",
                "-E",
                "UTF8",
                "--locale=C",
                "--no-sync");
        start();
    }

    private static Path findPrograms() throws IOException {
        File[] debian = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(debian).map(version -> version.toPath().resolve("bin")))
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                .findFirst()
                .orElseThrow(() -> new IOException("PostgreSQL is not installed. scripts/test installs it."));
    }

    public int port() {
        return port;
    }

    /** With the user and the password. More parameters can follow an ampersand. */
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable&user=weir&password=" + PASSWORD;
    }

    public void start() throws IOException {
        run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", "-h 127.0.0.1 -k '' -p " + port);
    }

    /** Ends it with no checkpoint, so that the next start recovers as after a crash. */
    public void kill() throws IOException {
        run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate");
    }

    private void run(String program, String... arguments) throws IOException {
        // The server refuses to run as root.
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + Files.readString(output));
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
