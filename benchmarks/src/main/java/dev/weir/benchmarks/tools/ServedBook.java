package dev.weir.benchmarks.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.host.Input;
import dev.weir.server.ServerOptions;
import dev.weir.server.WeirServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Iterator;

/** A {@link Book} that takes its entries by HTTP, and its client. */
final class ServedBook implements AutoCloseable {
    private static final int BULK = 500;
    private static final int PATIENCE_MILLIS = 120_000;

    private final Job job;
    private final WeirServer server;

    ServedBook(Entries entries, Path folder) {
        Book.Shape shape = entries.shape();
        job = Weir.start(
                (p, params) -> Book.keep(p.read(Input.of("entries", shape.type)), shape, false),
                entries.corner().adjust(Options.stateIn(folder.resolve("state"))));
        server = WeirServer.start(job, ServerOptions.port(0));
    }

    long recordsRead() {
        return job.summary().recordsRead();
    }

    void fill(Entries entries) throws IOException {
        post(entries, BULK);
    }

    void post(Entries entries, int perRequest) throws IOException {
        for (long from = 0; from < entries.count(); from += perRequest) {
            send("api/inputs/entries", entries.json(from, perRequest).collect(joining("\n")));
        }
    }

    String get(String path) throws IOException {
        return answerOf(open(path));
    }

    String send(String path, String body) throws IOException {
        URLConnection request = open(path);
        request.setDoOutput(true);
        try (OutputStream out = request.getOutputStream()) {
            out.write(body.getBytes(UTF_8));
        }
        return answerOf(request);
    }

    /** The lines of an answer, as they come. They end when the server does. */
    Iterator<String> follow(String path) throws IOException {
        return new BufferedReader(new InputStreamReader(open(path).getInputStream(), UTF_8))
                .lines()
                .iterator();
    }

    private URLConnection open(String path) throws IOException {
        URLConnection request = server.uri().resolve(path).toURL().openConnection();
        request.setReadTimeout(PATIENCE_MILLIS);
        return request;
    }

    /** Throws unless it is a success. */
    private static String answerOf(URLConnection request) throws IOException {
        try (InputStream answer = request.getInputStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() {
        try (job) {
            server.close();
        }
    }
}
