package dev.weir.companion.server;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Ends this process with the engine, whose end of the standard input closes however it dies. */
final class Lifeline {
    private static final long SHUTDOWN_SECONDS = 3;

    private Lifeline() {}

    /** The JVM can still end by itself, as it must when the application fails to start. */
    static void watch() {
        start(true);
    }

    /** Also keeps the JVM alive once {@code main} has returned. It needs no {@link #watch} before it. */
    static void hold() {
        start(false);
    }

    private static void start(boolean daemon) {
        Thread thread = new Thread(Lifeline::exitAtEndOfInput, "weir-companion-lifeline");
        thread.setDaemon(daemon);
        thread.start();
    }

    private static void exitAtEndOfInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // The engine is gone all the same.
        }
        CompletableFuture.delayedExecutor(SHUTDOWN_SECONDS, TimeUnit.SECONDS, Runnable::run)
                .execute(() -> Runtime.getRuntime().halt(1));
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().exit(0);
    }
}
