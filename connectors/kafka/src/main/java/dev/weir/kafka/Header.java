package dev.weir.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A header of a Kafka record. Names may repeat. */
@SuppressWarnings("ArrayRecordComponent") // Weir compares bytes by content
public record Header(String name, byte @Nullable [] value) {
    public static Header of(String name, String text) {
        return new Header(name, text.getBytes(UTF_8));
    }
}
