package dev.weir.connector;

import java.util.List;

/**
 * What a state folder knows of a destination.
 *
 * @param receipt the last {@link SinkWriter#receipt} that was stored
 * @param unconfirmed committed deliveries since that receipt, of which any first part may have arrived
 * @param startingOver false if the run resumes, and the unconfirmed deliveries come again. True if the state was
 *     discarded: they will not come, and what the history wrote may be replaced.
 */
@SuppressWarnings("ArrayRecordComponent") // a carrier that is never compared
public record SinkHistory(byte[] receipt, List<Delivery> unconfirmed, boolean startingOver) {}
