package dev.weir.spring;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.connector.Extent;
import dev.weir.error.ParameterException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;
import org.springframework.util.unit.DataSize;

/**
 * The properties under {@code weir}. One that is not set leaves the engine's default.
 *
 * @param state Folder in which the job keeps its state. It must be set.
 * @param spec Spec to run, such as classpath:shuffle.yson. It needs the module weir-spec.
 * @param parameters Parameters of the pipeline, by name.
 * @param workers Number of threads. Default: one per core.
 * @param memory Memory that the state may take. Default: half the heap.
 * @param commitEvery Time between the commits of a busy job. Default: 1s.
 * @param waitForLock How long to wait for another run to leave the state folder. Default: not at all.
 * @param onError What to do with a record on which a step throws. Default: stop.
 * @param start What to do with the state that is in the folder. Default: resume.
 * @param extent How far to read input that can grow. Default: to-end.
 * @param exitOnFailure Whether a job that fails ends the application.
 * @param mode Whether to run the job, or to serve row functions to an engine, which sets this through WEIR_MODE.
 * @param server The job's HTTP API and console.
 */
@ConfigurationProperties(prefix = "weir", ignoreUnknownFields = false)
public record WeirProperties(
        @Nullable String state,
        @Nullable Resource spec,
        @DefaultValue Map<String, String> parameters,
        @Nullable Integer workers,
        @Nullable DataSize memory,
        @Nullable Duration commitEvery,
        @Nullable Duration waitForLock,
        @Nullable OnError onError,
        @Nullable Start start,
        @Nullable Extent extent,
        @DefaultValue("true") boolean exitOnFailure,
        @DefaultValue("engine") Mode mode,
        @DefaultValue Server server) {
    /** The part that this process plays. */
    public enum Mode {
        ENGINE,
        COMPANION
    }

    /**
     * The properties under {@code weir.server}.
     *
     * @param port Port on which to serve the HTTP API and the console; 0 takes any. It needs the module weir-server.
     * @param host Name or address to listen on. Any but loopback needs a token. Default: 127.0.0.1.
     * @param token Secret that every request must bring.
     * @param queryTime Longest time that a query may run. Default: 30s.
     * @param queryMemory Most memory that the process of a query may hold. Default: a fifth of the heap, and at least 512MB.
     */
    public record Server(
            @Nullable Integer port,
            @Nullable String host,
            @Nullable String token,
            @Nullable Duration queryTime,
            @Nullable DataSize queryMemory) {}

    Options toOptions() {
        if (state == null || state.isBlank()) {
            throw new ParameterException(
                    "The job needs a folder for its state. Set weir.state to one that outlasts the application.");
        }
        Options options = Options.stateIn(Path.of(state));
        parameters.forEach(options::parameter);
        apply("workers", workers, options::workers);
        apply("memory", memory, size -> options.memory(size.toBytes()));
        apply("commit-every", commitEvery, options::commitEvery);
        apply("wait-for-lock", waitForLock, options::waitForLock);
        apply("on-error", onError, options::onError);
        apply("start", start, options::start);
        apply("extent", extent, options::extent);
        return options;
    }

    /** Hands on a property if it is set, and names it if its value is refused. */
    static <T> void apply(String name, @Nullable T value, Consumer<T> setter) {
        if (value == null) {
            return;
        }
        try {
            setter.accept(value);
        } catch (IllegalArgumentException refusal) {
            throw new ParameterException("Wrong value for weir." + name + ": " + refusal.getMessage() + ".");
        }
    }
}
