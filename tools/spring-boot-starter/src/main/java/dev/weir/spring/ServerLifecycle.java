package dev.weir.spring;

import static java.util.Objects.requireNonNull;

import dev.weir.server.ServerOptions;
import dev.weir.server.WeirServer;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Serves the job's HTTP API and console while the application runs, or until a client has stopped the job. */
final class ServerLifecycle extends Phase {
    private static final Log LOG = LogFactory.getLog(ServerLifecycle.class);

    private final ManagedJob job;
    private final ServerOptions options;

    ServerLifecycle(ManagedJob job, WeirProperties.Server properties) {
        super(JOB + 1);
        this.job = job;
        this.options = ServerOptions.port(requireNonNull(properties.port(), "weir.server.port has no value."));
        WeirProperties.apply("server.host", properties.host(), options::host);
        WeirProperties.apply("server.token", properties.token(), options::token);
        WeirProperties.apply("server.query-time", properties.queryTime(), options::queryTime);
        WeirProperties.apply(
                "server.query-memory", properties.queryMemory(), size -> options.queryMemory(size.toBytes()));
    }

    @Override
    Runnable open() {
        WeirServer server = WeirServer.start(job.started(), options);
        LOG.info("Serving the job at " + server.uri());
        CompletableFuture<Void> unused = server.stoppedByClient().thenRunAsync(this::stop);
        return server::close;
    }
}
