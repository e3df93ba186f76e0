package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.sql.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams, in UTF-8, and a status line below what they have printed. The line gives way to whatever is
 * written, by Weir or by the user's code.
 */
final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";
    private static final String STOP_WRAPPING = "\033[?7l"; // a line that has wrapped cannot be erased
    private static final String RESUME_WRAPPING = "\033[?7h";

    private final PrintStream screen = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private boolean statusShown;
    private boolean justWritten;
    private boolean inMidLine;

    private Terminal() {}

    /** Takes over {@link System#out} and {@link System#err}. The launcher says what they are connected to. */
    static Terminal attach() {
        Terminal terminal = new Terminal();
        System.setOut(terminal.stream(FileDescriptor.out, !Boolean.getBoolean("weir.stdoutIsFile")));
        System.setErr(terminal.stream(FileDescriptor.err, true));
        return terminal;
    }

    boolean isInteractive() {
        return Boolean.getBoolean("weir.terminal");
    }

    /** Prints a message on standard error. It may quote input, so characters that steer a terminal are spelt out. */
    void tell(String message) {
        System.err.println(Printable.of(message));
    }

    /** Skips a turn after other output, which a program at the far end of a pipe may still be printing. */
    synchronized void showStatus(String line) {
        if (!justWritten && !inMidLine) {
            screen.print(ERASE_LINE + STOP_WRAPPING + line + RESUME_WRAPPING);
            statusShown = true;
        }
        justWritten = false;
    }

    synchronized void eraseStatus() {
        if (statusShown) {
            screen.print(ERASE_LINE);
            statusShown = false;
        }
    }

    private PrintStream stream(FileDescriptor descriptor, boolean mayReachScreen) {
        OutputStream bytes = new FileOutputStream(descriptor);
        return new PrintStream(isInteractive() && mayReachScreen ? new AboveStatus(bytes) : bytes, true, UTF_8);
    }

    private final class AboveStatus extends OutputStream {
        private final OutputStream target;

        AboveStatus(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (length == 0) {
                return;
            }
            synchronized (Terminal.this) {
                eraseStatus();
                target.write(bytes, offset, length);
                justWritten = true;
                inMidLine = bytes[offset + length - 1] != '\n';
            }
        }
    }
}
