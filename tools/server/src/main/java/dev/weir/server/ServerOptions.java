package dev.weir.server;

import dev.weir.error.ParameterException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a {@link WeirServer} listens, and whom it answers. Each setter changes and returns this object. */
public final class ServerOptions {
    private static final Pattern TOKEN = Pattern.compile("[!-~]{16,512}");
    private static final int MAX_PORT = 65_535;

    /** A JVM with DuckDB takes about a third of this before any query. */
    private static final long MIN_QUERY_BYTES = 512L << 20;

    private final int port;
    private String host = "127.0.0.1";
    private @Nullable String token;
    private Duration queryTime = Duration.ofSeconds(30);
    private long queryMemory = Math.max(MIN_QUERY_BYTES, Runtime.getRuntime().maxMemory() / 5);

    private ServerOptions(int port) {
        this.port = port;
    }

    /** On loopback. Port 0 takes any that is free. */
    public static ServerOptions port(int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("a port is between 0 and " + MAX_PORT + ", not " + port);
        }
        return new ServerOptions(port);
    }

    /** The name or address to listen on. Any but loopback needs a {@link #token}. */
    public ServerOptions host(String nameOrAddress) {
        host = nameOrAddress;
        return this;
    }

    /** A secret that every request must bring: 16 to 512 visible ASCII characters. */
    public ServerOptions token(String secret) {
        if (!TOKEN.matcher(secret).matches()) {
            throw new ParameterException(
                    "A token has 16 to 512 visible ASCII characters. Make one with: openssl rand -hex 24");
        }
        token = secret;
        return this;
    }

    /** The longest that a query may run. Default: 30 seconds. */
    public ServerOptions queryTime(Duration limit) {
        if (limit.toMillis() < 1) {
            throw new IllegalArgumentException("a query needs at least a millisecond, not " + limit);
        }
        queryTime = limit;
        return this;
    }

    /**
     * The most memory that the process of a query may hold, beside the job's. Two run at once. Default: a fifth of the
     * heap's limit, and at least 512 MiB.
     */
    public ServerOptions queryMemory(long bytes) {
        if (bytes < MIN_QUERY_BYTES) {
            throw new IllegalArgumentException(
                    "a query needs at least " + (MIN_QUERY_BYTES >> 20) + " MiB, not " + bytes + " bytes");
        }
        queryMemory = bytes;
        return this;
    }

    long queryMemory() {
        return queryMemory;
    }

    Duration queryTime() {
        return queryTime;
    }

    @Nullable
    String token() {
        return token;
    }

    /** The address, once it is known to be safe to listen there. */
    InetSocketAddress checkedAddress() {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new ParameterException("Cannot serve on '" + host + "': no address has that name.");
        }
        if (token == null && !address.getAddress().isLoopbackAddress()) {
            throw new ParameterException(
                    "Serving on " + host + " lets other machines read and change the state, so it needs a token."
                            + " Give the command WEIR_TOKEN or --token-file, and the library ServerOptions.token.");
        }
        return address;
    }
}
