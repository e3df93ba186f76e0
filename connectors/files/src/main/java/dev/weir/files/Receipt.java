package dev.weir.files;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.Checksum;

/** What has been delivered to a file: so many bytes, with this CRC-32C. */
record Receipt(long length, int checksum) {
    static final Receipt NOTHING = new Receipt(0, 0);

    static Receipt decode(byte[] bytes) {
        ByteBuffer fields = ByteBuffer.wrap(bytes);
        return new Receipt(fields.getLong(), fields.getInt());
    }

    byte[] encode() {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(length)
                .putInt(checksum)
                .array();
    }

    Receipt plus(List<byte[]> units) {
        Checksum sum = Checksums.continuing(checksum);
        long total = length;
        for (byte[] unit : units) {
            sum.update(unit);
            total += unit.length;
        }
        return new Receipt(total, (int) sum.getValue());
    }
}
