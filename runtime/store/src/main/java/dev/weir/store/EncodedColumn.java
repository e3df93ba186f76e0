package dev.weir.store;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Skipper;

/** One column of a block, and where each row's value starts in it. */
final class EncodedColumn {
    final byte[] bytes;
    private final int[] starts;

    private EncodedColumn(byte[] bytes, int[] starts) {
        this.bytes = bytes;
        this.starts = starts;
    }

    static EncodedColumn split(byte[] bytes, int rows, Skipper skipper) {
        int[] starts = new int[rows + 1];
        if (bytes.length > 0) {
            ByteReader in = new ByteReader(bytes);
            for (int row = 1; row <= rows; row++) {
                skipper.skip(in);
                starts[row] = in.position();
            }
        }
        return new EncodedColumn(bytes, starts);
    }

    int start(int row) {
        return starts[row];
    }

    int length(int row) {
        return starts[row + 1] - starts[row];
    }

    ByteReader reader(int row) {
        return new ByteReader(bytes, starts[row], bytes.length - starts[row]);
    }
}
