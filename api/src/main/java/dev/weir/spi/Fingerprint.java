package dev.weir.spi;

import dev.weir.connector.Delivery;
import java.util.zip.CRC32C;

/**
 * What a destination with transactions keeps of a delivery, to recognise it. Its fields are a stored format.
 *
 * @param checksum of the content. Two copies of a folder share a history, and would number their deliveries alike.
 */
public record Fingerprint(String history, long sequence, long checksum) {
    /** Before the first delivery. */
    public static final Fingerprint NONE = new Fingerprint("", 0, 0);

    public static Fingerprint of(Delivery delivery) {
        CRC32C checksum = new CRC32C();
        delivery.units().forEach(checksum::update);
        return new Fingerprint(
                delivery.marker().history().toString(), delivery.marker().sequence(), checksum.getValue());
    }
}
