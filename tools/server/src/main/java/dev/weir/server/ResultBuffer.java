package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.json.RawJson;
import dev.weir.sql.Frame;
import dev.weir.sql.TextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;

/** Gathers a result, up to a limit. */
final class ResultBuffer extends ByteArrayOutputStream {
    static final int MAX_BYTES = 16 << 20;

    static Problem overflow() {
        return new Problem(
                HttpStatus.UNPROCESSABLE_ENTITY_422,
                "The result is over " + (MAX_BYTES >> 20)
                        + " MiB. Ask for fewer rows or columns, or use weir state export.");
    }

    /** Returns whether all rows were within the limit. */
    boolean print(Frame frame, TextFormat format, long maxRows) throws IOException {
        return frame.print(new OutputStreamWriter(this, UTF_8), format, maxRows);
    }

    /** The objects that were printed as JSON. */
    List<RawJson> rows() {
        return toString(UTF_8).lines().map(RawJson::parse).toList();
    }

    static List<RawJson> rowsOf(Frame frame) throws IOException {
        ResultBuffer buffer = new ResultBuffer();
        buffer.print(frame, TextFormat.JSON, Long.MAX_VALUE);
        return buffer.rows();
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (length > MAX_BYTES - count) {
            throw overflow();
        }
        super.write(bytes, offset, length);
    }
}
