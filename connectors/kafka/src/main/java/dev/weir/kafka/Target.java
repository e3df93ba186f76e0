package dev.weir.kafka;

import dev.weir.error.WeirException;
import java.io.Serializable;

/**
 * Where a sink writes, and under which name.
 *
 * @param writer tells this sink from others that write to the topic
 */
record Target(Kafka kafka, String topic, String writer) implements Serializable {
    private static final int MAX_TOPIC_NAME = 249;

    Target {
        if (!writer.matches("[A-Za-z0-9_-]+") || idOf(topic, writer).length() > MAX_TOPIC_NAME) {
            throw new WeirException("'" + writer + "' cannot name a writer of the topic '" + topic
                    + "'. Use letters, digits," + " '-' and '_', and keep " + idOf(topic, writer) + " within "
                    + MAX_TOPIC_NAME + " characters.");
        }
    }

    /** Both the transactional id and the name of the marker's topic. */
    String id() {
        return idOf(topic, writer);
    }

    private static String idOf(String topic, String writer) {
        return "weir." + writer + "." + topic;
    }
}
