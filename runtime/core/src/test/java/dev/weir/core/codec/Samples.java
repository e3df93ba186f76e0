package dev.weir.core.codec;

import dev.weir.type.CustomCodec;
import dev.weir.type.DataType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Classes of each kind for the tests to store. */
@SuppressWarnings("ArrayRecordComponent")
final class Samples {
    enum Colour {
        RED,
        GREEN,
        BLUE
    }

    sealed interface Shape {}

    record Square(int side, Colour colour) implements Shape {}

    record Blob(byte[] outline) implements Shape {}

    record Dot() implements Shape {}

    record Pair<A, B>(A first, B second) {}

    record Line(String item, List<String> tags) {}

    record Order(long id, @Nullable String note, List<Line> lines) {}

    static final DataType<BitSet> BITS = DataType.custom("bits", BitSet.class, new CustomCodec<>() {
        @Override
        public byte[] toBytes(BitSet value) {
            return value.toByteArray();
        }

        @Override
        public BitSet fromBytes(byte[] bytes) {
            return BitSet.valueOf(bytes);
        }
    });

    private Samples() {}
}
