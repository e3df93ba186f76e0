package dev.weir.jdbc;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change to one row, as it waits in the commit log. It is all text, so it can be delivered without the pipeline's
 * classes. A unit of output is any number of these, one after another.
 *
 * @param shape a {@link Shape#id}
 * @param before the row as it was last seen, if there was one; only external state says
 * @param after empty for a deletion
 */
record Edit(
        int shape, List<String> key, Optional<List<@Nullable String>> before, Optional<List<@Nullable String>> after) {
    private static final Codec<List<String>> KEY = Codec.of(DataType.listOf(DataType.STRING));
    private static final Codec<Optional<List<@Nullable String>>> ROW =
            Codec.of(DataType.optionalOf(DataType.listOf(DataType.nullable(DataType.STRING))));

    static List<Edit> readAll(List<byte[]> units) {
        List<Edit> edits = new ArrayList<>();
        for (byte[] unit : units) {
            for (ByteReader in = new ByteReader(unit); in.hasRemaining(); ) {
                edits.add(new Edit(in.readInt(), KEY.read(in), ROW.read(in), ROW.read(in)));
            }
        }
        return edits;
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter(64);
        out.writeInt(shape);
        KEY.write(key, out);
        ROW.write(before, out);
        ROW.write(after, out);
        return out.toByteArray();
    }

    /** The text of one of {@link Shape#cells}. */
    @Nullable
    String cell(int index) {
        return index < key.size() ? key.get(index) : after.orElseThrow().get(index - key.size());
    }
}
