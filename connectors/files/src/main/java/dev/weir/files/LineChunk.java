package dev.weir.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.connector.Records;
import dev.weir.error.WeirException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record on each line. */
final class LineChunk<T> extends BlockChunk<T> {
    private final LineDecoder<T> decoder;

    LineChunk(Path path, LineDecoder<T> decoder, Block block, int start, int[] ends, FilePosition end) {
        super(path, block, start, ends, end);
        this.decoder = decoder;
    }

    @Override
    public void parse(Records<T> out) {
        for (int index = 0; index < ends.length; index++) {
            T record;
            try {
                record = decode(index);
            } catch (WeirException e) {
                out.reject(index, e);
                continue;
            }
            if (record != null) {
                out.add(index, record);
            }
        }
    }

    private @Nullable T decode(int index) {
        int length = length(index);
        if (length > MAX_RECORD_BYTES) {
            throw new WeirException(
                    "The line is longer than 64 MiB. Check that the input has one record on each line.");
        }
        return decoder.decode(bytes, start(index), length);
    }

    @Override
    int linesFrom(int index) {
        return ends.length - index;
    }

    @Override
    public String text(int index) {
        int length = length(index);
        return length > MAX_RECORD_BYTES
                ? new String(bytes, start(index), EXCERPT_BYTES, UTF_8) + "..."
                : new String(bytes, start(index), length, UTF_8);
    }

    @Override
    public boolean hasWholeText(int index) {
        byte[] text = text(index).getBytes(UTF_8);
        return Arrays.equals(text, 0, text.length, bytes, start(index), start(index) + length(index));
    }

    /** Without the line end. */
    private int length(int index) {
        int from = start(index);
        int to = ends[index];
        if (bytes[to - 1] == '\n') {
            to--;
        }
        if (to > from && bytes[to - 1] == '\r') {
            to--;
        }
        return to - from;
    }
}
