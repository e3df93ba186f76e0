package dev.weir.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Records as a commit stores them. Each is a timestamp (8 bytes, -1 for none), a key, a value, a count of headers (4
 * bytes), and each header's name and value. Keys, names and values are a length (4 bytes, -1 for null) and the bytes.
 */
final class Unit {
    private static final int NONE = -1;

    private ByteBuffer buffer = ByteBuffer.allocate(4096);

    static long sizeOf(ProducerRecord<byte[], byte[]> record) {
        long size = Long.BYTES + sizeOf(record.key()) + sizeOf(record.value()) + Integer.BYTES;
        for (var header : record.headers().toArray()) {
            size += sizeOf(header.key().getBytes(UTF_8)) + sizeOf(header.value());
        }
        return size;
    }

    private static long sizeOf(byte @Nullable [] bytes) {
        return Integer.BYTES + (bytes == null ? 0L : bytes.length);
    }

    static void forEach(List<byte[]> units, String topic, Consumer<ProducerRecord<byte[], byte[]>> action) {
        for (byte[] unit : units) {
            ByteBuffer in = ByteBuffer.wrap(unit);
            while (in.hasRemaining()) {
                long millis = in.getLong();
                var record = new ProducerRecord<>(topic, null, millis == NONE ? null : millis, get(in), get(in));
                for (int left = in.getInt(); left > 0; left--) {
                    record.headers().add(new String(requireNonNull(get(in)), UTF_8), get(in));
                }
                action.accept(record);
            }
        }
    }

    void add(ProducerRecord<byte[], byte[]> record) {
        long size = sizeOf(record);
        if (size > buffer.remaining()) {
            buffer = ByteBuffer.allocate(Math.toIntExact(2L * buffer.position() + size))
                    .put(buffer.flip());
        }
        buffer.putLong(record.timestamp() == null ? NONE : record.timestamp());
        put(record.key());
        put(record.value());
        var headers = record.headers().toArray();
        buffer.putInt(headers.length);
        for (var header : headers) {
            put(header.key().getBytes(UTF_8));
            put(header.value());
        }
    }

    byte[] take() {
        byte[] bytes = new byte[buffer.position()];
        buffer.flip().get(bytes).clear();
        return bytes;
    }

    private void put(byte @Nullable [] bytes) {
        if (bytes == null) {
            buffer.putInt(NONE);
        } else {
            buffer.putInt(bytes.length).put(bytes);
        }
    }

    private static byte @Nullable [] get(ByteBuffer in) {
        int length = in.getInt();
        if (length == NONE) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
