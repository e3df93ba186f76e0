package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.json.Json;
import dev.weir.json.RawJson;
import dev.weir.sql.ArrowFrames;
import dev.weir.sql.Column;
import dev.weir.sql.Frame;
import dev.weir.sql.StateTables;
import dev.weir.sql.TextFormat;
import dev.weir.store.StoredState;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;

/** A client's own query. */
record Sql(String text, Format format, int limit) implements Question {
    private static final int USUAL_ROWS = 10_000;
    private static final int MAX_ROWS = 1_000_000;

    /** A result with what a table or a chart needs beside the rows. */
    record Grid(List<Column> columns, List<RawJson> rows, boolean cut) {}

    enum Format {
        JSON(Exchange.JSON_LINES),
        GRID(Exchange.JSON),
        CSV("text/csv; charset=utf-8"),
        PRINTABLE_CSV(CSV.type),
        TABLE("text/plain; charset=utf-8"),
        ARROW("application/vnd.apache.arrow.stream");

        final String type;

        Format(String type) {
            this.type = type;
        }
    }

    static void post(Exchange exchange, Ration uploads, Queries queries) {
        int limit = exchange.limit(USUAL_ROWS, MAX_ROWS);
        Format format = exchange.query("format")
                .map(Sql::named)
                .orElseGet(() -> accepted(exchange.header("Accept").orElse("")));
        Upload.read(
                exchange, uploads, text -> queries.answer(exchange, new Sql(new String(text, UTF_8), format, limit)));
    }

    @Override
    public Answer answerFrom(StateTables tables, StoredState state) throws IOException {
        Frame result = tables.sql(text);
        ResultBuffer out = new ResultBuffer();
        boolean cut = !write(result, out);
        if (cut && format == Format.JSON) {
            // Most who read JSON Lines never look at a header.
            out.writeBytes(("{\"weir_cut\":" + limit + "}\n").getBytes(UTF_8));
        }
        byte[] body = format == Format.GRID
                ? Json.of(Grid.class).writeBytes(new Grid(result.columns(), out.rows(), cut))
                : out.toByteArray();
        return new Answer(HttpStatus.OK_200, format.type, cut ? limit : 0, body);
    }

    private boolean write(Frame result, ResultBuffer out) throws IOException {
        return switch (format) {
            case JSON, GRID -> out.print(result, TextFormat.JSON, limit);
            case CSV -> out.print(result, TextFormat.CSV, limit);
            case PRINTABLE_CSV -> out.print(result, TextFormat.PRINTABLE_CSV, limit);
            case TABLE -> out.print(result, TextFormat.TABLE, limit);
            case ARROW -> ArrowFrames.writeStream(result, Channels.newChannel(out), limit);
        };
    }

    private static Format named(String name) {
        return Arrays.stream(Format.values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest(
                        "The format must be json, grid, csv, printable_csv, table or arrow, not '" + name + "'."));
    }

    private static Format accepted(String types) {
        if (types.contains(Format.ARROW.type)) {
            return Format.ARROW;
        }
        return types.contains("text/csv") ? Format.CSV : Format.JSON;
    }
}
