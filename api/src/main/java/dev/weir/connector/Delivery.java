package dev.weir.connector;

import java.util.List;

/**
 * One commit's output for one sink.
 *
 * @param positions where the sources stood at that commit, in the runner's own format; may be empty unless the sink
 *     {@link Sink#keepsPositions}
 */
@SuppressWarnings("ArrayRecordComponent") // the empty array is shared, and others are never compared
public record Delivery(Marker marker, List<byte[]> units, byte[] positions) {
    private static final byte[] NO_POSITIONS = {};

    public Delivery(Marker marker, List<byte[]> units) {
        this(marker, units, NO_POSITIONS);
    }
}
