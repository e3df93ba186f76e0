package dev.weir.connector;

import java.io.IOException;
import java.util.List;

/**
 * Says that a destination will never take some of a delivery's elements, and that nothing of that delivery has taken
 * effect. The run stops, or it commits the elements to {@code weir_rejected} and delivers the rest under the same marker.
 */
public final class RefusalException extends IOException {
    /**
     * @param place names the element, such as by its table and key
     * @param text the element as a user should see it
     * @param cause a full sentence
     */
    public record Refusal(String place, String text, String cause) {}

    private final transient List<Refusal> refusals;
    private final transient List<byte[]> rest;

    /** @param rest the delivery's units without the refused elements, of which there is at least one */
    public RefusalException(List<Refusal> refusals, List<byte[]> rest) {
        super(refusals.get(0).place() + ": " + refusals.get(0).cause());
        this.refusals = List.copyOf(refusals);
        this.rest = List.copyOf(rest);
    }

    public List<Refusal> refusals() {
        return refusals;
    }

    public List<byte[]> rest() {
        return rest;
    }
}
