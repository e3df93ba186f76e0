package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.host.StateInfo;
import dev.weir.host.Subscription;
import dev.weir.host.Update;
import dev.weir.json.Json;
import dev.weir.type.DataType;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;

/** Streams a state's committed changes as server-sent events. Each stream has a thread, which alone waits for its client. */
final class Changes implements AutoCloseable {
    private static final int MAX_STREAMS = 16;

    /** Only a write shows that a client has gone. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    private final States states;
    private final Ration streams = new Ration(MAX_STREAMS, MAX_STREAMS + " streams of changes are open.");
    private final Set<Subscription<?, ?>> open = ConcurrentHashMap.newKeySet();

    Changes(States states) {
        this.states = states;
    }

    void follow(Exchange exchange) {
        ServedState state = states.named(exchange.pathValue(0));
        if (state.info.kind() != StateInfo.Kind.VALUE) {
            throw Problem.badRequest("The state " + state.info.name()
                    + " has several rows per key, and only one with a single value per key can be followed.");
        }
        streams.draw(exchange, 1);
        exchange.response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/event-stream");
        if (exchange.isHead()) {
            exchange.end();
            return;
        }
        try {
            stream(state, exchange);
            exchange.callback.succeeded();
        } catch (IOException | InterruptedException gone) {
            exchange.callback.failed(gone);
        }
    }

    private void stream(ServedState state, Exchange exchange) throws IOException, InterruptedException {
        Subscription<Object, Object> changes = state.view.subscribe();
        open.add(changes);
        try (changes;
                Writer out = new BufferedWriter(
                        new OutputStreamWriter(Content.Sink.asOutputStream(exchange.response), UTF_8))) {
            write(out, "ready", "{}");
            try {
                relay(state, changes, out);
                write(out, "end", "{}");
            } catch (WeirException cutOff) {
                write(
                        out,
                        "cut",
                        "{\"detail\":" + Json.of(DataType.STRING).write(RecordException.describe(cutOff)) + "}");
            }
        } finally {
            open.remove(changes);
        }
    }

    private static void relay(ServedState state, Subscription<Object, Object> changes, Writer out)
            throws IOException, InterruptedException {
        do {
            out.flush();
            List<Update<Object, Object>> commit = changes.poll(HEARTBEAT);
            for (Update<Object, Object> update : commit) {
                write(out, update.value().isPresent() ? "change" : "remove", state.row(update.key(), update.value()));
            }
            if (commit.isEmpty()) {
                out.write(":\n\n");
            }
        } while (!changes.hasEnded());
    }

    private static void write(Writer out, String event, String json) throws IOException {
        out.write("event: " + event + "\ndata: " + json + "\n\n");
    }

    @Override
    public void close() {
        open.forEach(Subscription::close);
    }
}
