package dev.weir.connector;

/**
 * What a destination recalls of its last delivery, from which a run can go on when its state folder is lost.
 *
 * @param receipt what {@link SinkWriter#receipt} gave after that delivery
 * @param positions that delivery's {@link Delivery#positions}
 */
@SuppressWarnings("ArrayRecordComponent") // a carrier that is never compared
public record Foothold(byte[] receipt, byte[] positions) {}
