package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.sql.StatementText;
import dev.weir.sql.TextFormat;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs statements from the command line or from standard input. */
final class SqlShell {
    private static final String HELP =
            "End a query with ';'. Try DESCRIBE <table>; or .tables. Ctrl-C cancels, and Ctrl-D or .exit ends.";

    private final Terminal terminal;
    private final Database database;
    private final TextFormat format;
    private final boolean prompts = Boolean.getBoolean("weir.stdinIsTerminal");

    /** Unlike {@code System.out}, it fails when its reader has gone, and so ends the query. */
    private final Writer out =
            new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));

    /** The lines of a statement that has not ended yet. Ctrl-C replaces it from another thread. */
    private volatile StatementText pending = new StatementText();

    SqlShell(Terminal terminal, Database database, TextFormat format) {
        this.terminal = terminal;
        this.database = database;
        this.format = format;
    }

    /** Prints a query's result, or tells why there is none and returns false. */
    boolean run(String query) throws IOException {
        Signals.handle(this::interrupt, "INT");
        return database.print(query, format, out);
    }

    /** Reads statements from standard input. Returns false if a script's statement failed. */
    boolean converse() throws IOException {
        Signals.handle(this::interrupt, "INT");
        String greeting = database.greeting();
        if (prompts) {
            terminal.tell(greeting + "\n" + HELP);
        }
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        boolean allRan = true;
        for (String line = readLine(in); line != null && !isExit(line); line = readLine(in)) {
            allRan &= accept(line);
        }
        allRan &= pending.isEmpty() || runPending();
        return allRan || prompts;
    }

    private boolean isExit(String line) {
        return pending.isEmpty() && Set.of(".exit", ".quit").contains(line.strip());
    }

    private boolean accept(String line) throws IOException {
        String text = line.strip();
        if (pending.isEmpty() && (text.isEmpty() || text.startsWith("--"))) {
            return true;
        }
        if (pending.isEmpty() && text.startsWith(".")) {
            return command(text);
        }
        pending.append(line + "\n");
        return !pending.hasEnded() || runPending();
    }

    private boolean command(String name) throws IOException {
        if (name.equals(".tables")) {
            return run("SHOW TABLES");
        }
        terminal.tell(HELP);
        return name.equals(".help");
    }

    private boolean runPending() throws IOException {
        String query = pending.toString();
        pending = new StatementText();
        return run(query);
    }

    private @Nullable String readLine(BufferedReader in) throws IOException {
        prompt("");
        return in.readLine();
    }

    private void prompt(String before) {
        if (prompts) {
            System.err.print(before + (pending.isEmpty() ? "weir> " : "  ... "));
        }
    }

    private void interrupt() {
        if (!database.cancel()) {
            pending = new StatementText();
            prompt("\n");
        }
    }
}
