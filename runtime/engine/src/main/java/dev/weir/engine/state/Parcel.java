package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;

/** Some of one key's rows of one table, encoded as the log has them. */
final class Parcel {
    final ByteWriter subKeys = new ByteWriter(16);
    final ByteWriter values = new ByteWriter(16);
    int rows;

    void endRow() {
        rows++;
    }

    void add(Parcel more) {
        subKeys.writeBytes(more.subKeys.array(), 0, more.subKeys.size());
        values.writeBytes(more.values.array(), 0, more.values.size());
        rows += more.rows;
    }

    void clear() {
        subKeys.truncate(0);
        values.truncate(0);
        rows = 0;
    }
}
