package dev.weir.cli;

import dev.weir.sql.StateTables;
import dev.weir.sql.TextFormat;
import java.io.IOException;

/** {@code weir sql}. */
final class SqlCommand extends Command {
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final Argument<String> url =
            syntax.option("--url", "URL", "In place of --state: the address of a run that serves.");
    private final TokenOption token = new TokenOption(syntax);
    private final FormatOption format = new FormatOption(syntax);
    private final MemoryOption memory = new MemoryOption(syntax);
    private final Argument<String> query =
            syntax.optional("QUERY", "One query. Without it, queries are read from standard input.");

    SqlCommand(Terminal terminal) {
        super(terminal, "sql", "Query the state of a stopped or running pipeline.");
    }

    @Override
    ExitCode execute() throws IOException {
        TextFormat chosen = format.chosen();
        SqlShell shell = new SqlShell(terminal, database(), chosen);
        return (query.isGiven() ? shell.run(query.get()) : shell.converse()) ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }

    private Database database() throws IOException {
        if (!url.isGiven()) {
            StateTables.loadInBackground();
            return new FolderDatabase(terminal, state.folder(), memory.bytes());
        }
        if (state.isGiven() || memory.isGiven()) {
            throw new UsageException("--url goes without --state and --memory, since the server runs the query.");
        }
        return new ServerDatabase(terminal, url.get(), token.token());
    }
}
