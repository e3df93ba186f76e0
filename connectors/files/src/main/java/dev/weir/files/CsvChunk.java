package dev.weir.files;

import dev.weir.connector.Records;
import dev.weir.csv.CsvBody;
import dev.weir.error.WeirException;
import java.nio.file.Path;

/** One or more rows, each of which may take several lines. */
final class CsvChunk<T> extends BlockChunk<T> {
    private final CsvBody<T> body;
    private final int lines;

    CsvChunk(Path path, CsvBody<T> body, Block block, int start, int[] ends, int lines, FilePosition end) {
        super(path, block, start, ends, end);
        this.body = body;
        this.lines = lines;
    }

    @Override
    public void parse(Records<T> out) {
        if (isTooLong(0)) { // such a row fills its block
            out.reject(0, new WeirException("The row is longer than 64 MiB. Check that the input is CSV."));
        } else {
            body.parse(bytes, start(0), ends, out);
        }
    }

    @Override
    int linesFrom(int index) {
        return lines - (lines == ends.length ? index : body.countLines(bytes, start(0), start(index)));
    }

    @Override
    public String text(int index) {
        return isTooLong(index)
                ? body.text(bytes, start(0), start(0) + EXCERPT_BYTES) + "..."
                : body.text(bytes, start(index), ends[index]);
    }

    @Override
    public boolean hasWholeText(int index) {
        return !isTooLong(index) && body.isText(bytes, start(index), ends[index]);
    }

    private boolean isTooLong(int index) {
        return index == 0 && end().boundary() == FilePosition.Boundary.INSIDE_LONG_LINE;
    }
}
