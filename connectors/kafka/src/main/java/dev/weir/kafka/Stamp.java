package dev.weir.kafka;

import dev.weir.connector.Delivery;
import dev.weir.json.Json;
import java.util.zip.CRC32C;

/**
 * A delivery's marker as Kafka keeps it. The checksum tells apart two copies of a state folder that have each made a
 * delivery of the same number.
 */
record Stamp(String history, long sequence, long checksum) {
    /** Before the first delivery. */
    static final Stamp NONE = new Stamp("", 0, 0);

    private static final Json<Stamp> JSON = Json.of(Stamp.class);

    static Stamp of(Delivery delivery) {
        CRC32C checksum = new CRC32C();
        delivery.units().forEach(checksum::update);
        return new Stamp(
                delivery.marker().history().toString(), delivery.marker().sequence(), checksum.getValue());
    }

    static Stamp parse(byte[] bytes) {
        return JSON.read(bytes, 0, bytes.length);
    }

    byte[] toBytes() {
        return JSON.writeBytes(this);
    }
}
