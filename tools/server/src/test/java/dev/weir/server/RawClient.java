package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.stream.Collectors;

/** A connection to a test's server that sends just what it is given, and reads only when it is told to. */
final class RawClient implements AutoCloseable {
    private final Socket socket = new Socket();

    RawClient(Served served, String text) throws IOException {
        socket.setReceiveBufferSize(1024);
        socket.connect(new InetSocketAddress(
                served.server().uri().getHost(), served.server().uri().getPort()));
        send(text);
    }

    void send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    /** Reads until what has come ends so. */
    String readUntil(String ending) throws IOException {
        byte[] buffer = new byte[1024];
        String text = "";
        while (!text.endsWith(ending)) {
            int count = socket.getInputStream().read(buffer);
            if (count < 0) {
                throw new EOFException("The server has closed the connection after: " + text);
            }
            text += new String(buffer, 0, count, UTF_8);
        }
        return text;
    }

    /** The status line and the headers of an answer. */
    static String headOf(Served served, String text) throws IOException {
        try (RawClient client = new RawClient(served, text)) {
            return client.head();
        }
    }

    String head() throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
