package dev.weir.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A relay on loopback that drops a connection just after it has passed on a chosen statement. */
final class Cutter implements AutoCloseable {
    /** The words to cut after, in turn. */
    final Queue<String> cuts = new ConcurrentLinkedQueue<>();

    private final ServerSocket listener = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    Cutter(int serverPort) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    threads.execute(() -> relay(client, server));
                    threads.execute(() -> relay(server, client));
                }
            } catch (IOException closed) {
                threads.shutdown();
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private void relay(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                String cut = cuts.peek();
                if (cut != null && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains(cut)) {
                    cuts.remove();
                    from.close(); // first, so that no answer gets through
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException dropped) {
            // The other direction has closed both sockets.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
