package dev.weir.companion.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.companion.wire.Handshake;
import dev.weir.error.WeirException;
import dev.weir.flow.context.PipelineContext;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.security.MessageDigest;

/** Serves an application's functions to the engine that started this process. */
public final class CompanionServer implements AutoCloseable {
    private final FunctionService service;
    private final Server server;

    CompanionServer(PipelineContext context, String secret) {
        service = new FunctionService(context);
        try {
            server = NettyServerBuilder.forAddress(Handshake.addressAt(0), InsecureServerCredentials.create())
                    .flowControlWindow(Handshake.WINDOW_BYTES)
                    .maxInboundMessageSize(Integer.MAX_VALUE)
                    .addService(service)
                    .intercept(new Guard(secret))
                    .build()
                    .start();
        } catch (IOException e) {
            throw new WeirException("The companion cannot listen on " + Handshake.HOST + ": " + e + ".", e);
        }
    }

    /** Whether {@code WEIR_MODE} is {@code companion}. */
    public static boolean isRequested() {
        return Handshake.MODE.equals(System.getenv(Handshake.MODE_VARIABLE));
    }

    /** Starts serving. From now on the JVM lives until the engine ends it or is gone, and then runs its shutdown hooks. */
    public static CompanionServer start(PipelineContext context) {
        String secret = System.getenv(Handshake.SECRET_VARIABLE);
        if (secret == null || secret.isEmpty()) {
            throw new WeirException("A companion is started by the engine, not by hand. Unset "
                    + Handshake.MODE_VARIABLE
                    + ", or run a spec whose TJavaCompanionManager has this main_class and its classpath.");
        }
        CompanionServer started = new CompanionServer(context, secret);
        Lifeline.hold();
        System.out.println(Handshake.PORT_PREFIX + started.port());
        System.out.flush();
        return started;
    }

    /** Serves for as long as the JVM lives. */
    public static void serve(PipelineContext context) throws InterruptedException {
        CompanionServer started = start(context);
        Runtime.getRuntime().addShutdownHook(new Thread(started::close, "weir-companion-close"));
        started.server.awaitTermination();
    }

    public int port() {
        return server.getPort();
    }

    /** Stops serving, and unloads the resources. The engine redoes a batch that this cuts short. */
    @Override
    public void close() {
        server.shutdownNow();
        service.close();
    }

    private record Guard(String secret) implements ServerInterceptor {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
            String given = headers.get(Handshake.SECRET_HEADER);
            if (given != null && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8))) {
                return next.startCall(call, headers);
            }
            call.close(Status.UNAUTHENTICATED, new Metadata());
            return new ServerCall.Listener<>() {};
        }
    }
}
