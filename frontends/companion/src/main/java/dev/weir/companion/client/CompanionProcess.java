package dev.weir.companion.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.companion.protocol.CompanionGrpc.CompanionBlockingStub;
import dev.weir.companion.protocol.CompanionProto;
import dev.weir.companion.protocol.OpenReply;
import dev.weir.companion.protocol.OpenRequest;
import dev.weir.companion.protocol.ProcessReply;
import dev.weir.companion.protocol.ProcessRequest;
import dev.weir.companion.wire.Handshake;
import dev.weir.error.PipelineException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One life of a companion. Its standard input is held open, and never written to, for as long as it may live. */
final class CompanionProcess {
    /** It has died or hangs, and another might do better. */
    static final class Lost extends Exception {
        Lost(String message) {
            super(message);
        }
    }

    private static final Duration LEAST_START_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final int FIRST_SIGNAL_STATUS = 129;

    private final String name;
    private final Duration batchTimeout;
    private final Duration startTimeout;
    private final String secret = newSecret();
    private final Process process;
    private final Console console;
    private final Set<String> opened = new HashSet<>();
    private @Nullable Connection connection;

    CompanionProcess(Program program, Duration timeout) {
        name = "The companion '" + program.name() + "'";
        batchTimeout = timeout;
        startTimeout = timeout.compareTo(LEAST_START_TIMEOUT) > 0 ? timeout : LEAST_START_TIMEOUT;
        ProcessBuilder command = program.command().redirectErrorStream(true);
        byte[] protocol = CompanionProto.getDescriptor().toProto().toByteArray();
        command.environment()
                .putAll(Map.of(
                        Handshake.MODE_VARIABLE,
                        Handshake.MODE,
                        Handshake.SECRET_VARIABLE,
                        secret,
                        Handshake.PROTOCOL_VARIABLE,
                        Base64.getEncoder().encodeToString(protocol)));
        try {
            process = command.start();
        } catch (IOException e) {
            throw new PipelineException(
                    name + " cannot be started: " + e.getMessage() + ". Install it, or give its path in the spec.", e);
        }
        console = new Console(process);
    }

    private static String newSecret() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Does nothing if the computation is open already. */
    CompanionProcess open(OpenRequest request) throws IOException, Lost {
        if (!opened.contains(request.getComputation())) {
            OpenReply reply = call(startTimeout, stub -> stub.open(request));
            if (reply.hasFailure()) {
                throw new PipelineException(reply.getFailure().getDescription());
            }
            opened.add(request.getComputation());
        }
        return this;
    }

    ProcessReply process(ProcessRequest request) throws IOException, Lost {
        return call(batchTimeout, stub -> stub.process(request));
    }

    private <T> T call(Duration timeout, Function<CompanionBlockingStub, T> call) throws IOException, Lost {
        if (connection == null) {
            connection = new Connection(awaitPort(), secret);
        }
        try {
            return call.apply(connection.stub().withDeadlineAfter(timeout.toMillis(), MILLISECONDS));
        } catch (StatusRuntimeException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw interrupted();
            }
            Status status = e.getStatus();
            if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
                throw new Lost(name + " has not answered within its timeout of " + secondsIn(timeout) + ".");
            }
            throw new Lost(hasExited() ? death() + "." : name + " has failed with " + e.getMessage() + ".");
        }
    }

    private int awaitPort() throws IOException, Lost {
        OptionalInt port;
        try {
            port = console.port.get(startTimeout.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw interrupted();
        } catch (ExecutionException | TimeoutException e) {
            throw notServing(name + " has not begun to serve within " + secondsIn(startTimeout));
        }
        if (port.isPresent()) {
            return port.getAsInt();
        } else if (!hasExited()) {
            throw notServing(name + " has closed its output");
        } else if (process.exitValue() >= FIRST_SIGNAL_STATUS) {
            throw new Lost(death() + " while it was starting.");
        }
        throw notServing(death() + " before it served any function");
    }

    private PipelineException notServing(String what) {
        String printed = console.held().strip();
        return new PipelineException(what + (printed.isEmpty() ? "." : ":\n" + printed));
    }

    private String death() {
        return name + " has ended with status " + process.exitValue();
    }

    private InterruptedIOException interrupted() {
        return new InterruptedIOException(name + " was waited for until the run was interrupted.");
    }

    private static String secondsIn(Duration duration) {
        return duration.toMillis() / 1000.0 + " s";
    }

    /** Gives it a little time to. */
    private boolean hasExited() {
        try {
            return process.waitFor(GRACE.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Lets it release its resources and have its last words, and then kills what is left. */
    void stop() {
        List<ProcessHandle> children = process.descendants().toList();
        disconnect();
        process.toHandle().destroy();
        hasExited();
        children.forEach(ProcessHandle::destroyForcibly);
        try {
            console.reader.join(process.isAlive() ? 1 : GRACE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        kill();
    }

    void kill() {
        disconnect();
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        hasExited();
    }

    private void disconnect() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
