package dev.weir.server;

import dev.weir.Job;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * Serves one job's HTTP API, metrics and console. It goes on answering after the job has ended, and closing it leaves
 * the job as it is.
 *
 * <pre>{@code
 * try (Job job = Weir.start(pipeline, options);
 *     WeirServer server = WeirServer.start(job, ServerOptions.port(8080))) {
 *   job.await();
 * }
 * }</pre>
 */
public final class WeirServer implements AutoCloseable {
    private static final int MAX_THREADS = 64;

    /** Few enough that the job does not run out of files. */
    private static final int MAX_CONNECTIONS = 2048;

    private static final long IDLE_MILLIS = 30_000;
    private static final long CLOSING_MILLIS = 2_000;
    private static final long IDLE_MILLIS_WHILE_CLOSING = 100;

    /** A key can hold any character. Paths are split before they are decoded, and none names a file. */
    private static final UriCompliance ANY_KEY = UriCompliance.DEFAULT.with(
            "ANY_KEY",
            Violation.AMBIGUOUS_PATH_SEGMENT,
            Violation.AMBIGUOUS_PATH_SEPARATOR,
            Violation.AMBIGUOUS_PATH_PARAMETER,
            Violation.AMBIGUOUS_PATH_ENCODING,
            Violation.SUSPICIOUS_PATH_CHARACTERS,
            Violation.ILLEGAL_PATH_CHARACTERS);

    private final Server jetty;
    private final ServerConnector connector;
    private final Guard guard;
    private final Duration queryTime;
    private final long queryMemoryBytes;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final URI uri;
    private @Nullable Api api;

    private WeirServer(ServerOptions options) {
        InetSocketAddress address = options.checkedAddress();
        this.guard = new Guard(address.getHostString(), options.token());
        this.queryTime = options.queryTime();
        this.queryMemoryBytes = options.queryMemory();
        this.jetty = newJetty();
        this.connector = listen(jetty, address);
        String host = address.getAddress().isAnyLocalAddress() ? "localhost" : address.getHostString();
        this.uri = URI.create("http://" + HostPort.normalizeHost(host) + ":" + connector.getLocalPort() + "/");
    }

    /** @throws WeirException if the port cannot be had, or the address needs a token and there is none */
    public static WeirServer start(Job job, ServerOptions options) {
        WeirServer server = bind(options);
        server.serve(job);
        return server;
    }

    /** Only takes the port, so that a mistake shows before a job is started. Clients wait until {@link #serve}. */
    public static WeirServer bind(ServerOptions options) {
        return new WeirServer(options);
    }

    public synchronized void serve(Job job) {
        if (api != null) {
            throw new WeirException("This server has a job already. Start another server for the next.");
        }
        api = new Api(job, queryTime, queryMemoryBytes, () -> stopped.complete(null));
        jetty.setHandler(new GracefulHandler(new Router(guard, api.routes())));
        LifeCycle.start(jetty);
    }

    /** The console's address, with the port that was taken. It ends in a slash. */
    public URI uri() {
        return uri;
    }

    /** Completes once a client has stopped the job, by {@code POST /api/stop}. */
    public CompletableFuture<Void> stoppedByClient() {
        return stopped.copy();
    }

    /**
     * Ends streams, and queries with their processes. It waits up to ten seconds for those queries to be refused, and then
     * gives the remaining answers two seconds to go out.
     */
    @Override
    public synchronized void close() {
        if (api != null) {
            api.close();
        }
        try {
            jetty.stop();
        } catch (TimeoutException stalledClient) {
            // Its connection is closed all the same.
        } catch (Exception failure) {
            throw new WeirException("Cannot close the server at " + uri + ": " + failure, failure);
        } finally {
            connector.close();
        }
    }

    private static Server newJetty() {
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 4);
        threads.setName("weir-http");
        Server jetty = new Server(threads);
        jetty.setStopTimeout(CLOSING_MILLIS);
        jetty.setErrorHandler(Router::explainRefusal);
        jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, jetty));
        return jetty;
    }

    private static ServerConnector listen(Server jetty, InetSocketAddress address) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setUriCompliance(ANY_KEY);
        // Else a token or an idempotency key could be taken for an earlier one that differs in case.
        http.setHeaderCacheCaseSensitive(true);
        ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setAcceptQueueSize(MAX_CONNECTIONS);
        connector.setIdleTimeout(IDLE_MILLIS);
        connector.setShutdownIdleTimeout(IDLE_MILLIS_WHILE_CLOSING);
        jetty.addConnector(connector);
        try {
            connector.open();
        } catch (IOException failure) {
            String why = Objects.requireNonNullElse(failure.getCause(), failure).getMessage();
            throw new WeirException(
                    "Cannot serve on " + address.getHostString() + ":" + address.getPort() + ": " + why
                            + ". Choose another port, or 0 for any that is free.",
                    failure);
        }
        return connector;
    }
}
